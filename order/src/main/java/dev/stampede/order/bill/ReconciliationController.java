package dev.stampede.order.bill;

import dev.stampede.chassis.Page;
import dev.stampede.chassis.Paging;
import dev.stampede.common.api.Ids;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.Problem;
import dev.stampede.order.bill.BillDayMapper.BillDay;
import dev.stampede.order.bill.BillReconciler.Reconciliation;
import dev.stampede.order.provider.ProviderFailure;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Admin")
class ReconciliationController {

    /** One at a time on each instance, because each holds a whole bill on disk. */
    private final AtomicBoolean reconciling = new AtomicBoolean();

    private final BillReconciler reconciler;
    private final MismatchMapper mismatches;
    private final BillDayMapper days;

    ReconciliationController(BillReconciler reconciler, MismatchMapper mismatches, BillDayMapper days) {
        this.reconciler = reconciler;
        this.mismatches = mismatches;
        this.days = days;
    }

    @Operation(
            summary = "What the provider's bill has and the shop cannot account for",
            description = "The open mismatches, newest first. The shop never refunds them.")
    @GetMapping("/api/admin/payments/mismatches")
    Page<Mismatch> listMismatches(@Valid @ParameterObject Paging paging) {
        return Page.of(mismatches.openBefore(paging.beforeNumber(), paging.size() + 1), paging.size(), Mismatch::id);
    }

    @Operation(summary = "Mark a mismatch as dealt with", description = "It moves no money, and can be repeated.")
    @PostMapping("/api/admin/payments/mismatches/{id}/resolve")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void resolveMismatch(@PathVariable String id) {
        if (!mismatches.resolve(Ids.number("mismatch", id))) {
            throw ErrorCode.UNKNOWN_ID.exception("mismatch", id);
        }
    }

    @Operation(summary = "The last 100 days' bills", description = "When each was reconciled, or why it was not.")
    @GetMapping("/api/admin/payments/bills")
    Page<BillDay> listBills() {
        return new Page<>(days.newest(), null);
    }

    @Operation(
            summary = "Reconcile a day's bill now",
            description = "day is such as 2030-01-31, in China's time zone. It is today by default, for which only the "
                    + "sandbox has a bill. 409 bill_unavailable or reconciliation_running.")
    @PostMapping("/api/admin/payments/reconcile")
    Reconciliation reconcileBill(@RequestParam(required = false) @Nullable String day) {
        Instant now = Instant.now();
        LocalDate checked = day == null ? BillCalendar.dayOf(now) : checkedDay(day, now);
        if (!reconciling.compareAndSet(false, true)) {
            throw ErrorCode.RECONCILIATION_RUNNING.exception();
        }
        try {
            return reconciler.reconcile(checked, now);
        } catch (ProviderFailure failure) {
            throw failure.kind() == ProviderFailure.Kind.REFUSED
                    ? Problem.of(ErrorCode.BILL_UNAVAILABLE.with(), failure.error())
                            .asException()
                    : Problem.of(failure.error()).asException();
        } finally {
            reconciling.set(false);
        }
    }

    private static LocalDate checkedDay(String text, Instant now) {
        LocalDate oldest = BillCalendar.oldestKept(now);
        LocalDate today = BillCalendar.dayOf(now);
        var refusal = ErrorCode.DAY_OUT_OF_RANGE.problem(oldest, today);
        try {
            LocalDate day = LocalDate.parse(text);
            if (day.isBefore(oldest) || day.isAfter(today)) {
                throw refusal.asException();
            }
            return day;
        } catch (DateTimeParseException malformed) {
            throw refusal.asException();
        }
    }
}
