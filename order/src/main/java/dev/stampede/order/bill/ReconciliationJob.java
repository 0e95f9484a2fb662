package dev.stampede.order.bill;

import com.google.common.collect.Comparators;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.order.provider.PaymentProvider;
import dev.stampede.order.provider.ProviderFailure;
import dev.stampede.order.provider.TradeBills;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Reconciles each finished day of the shop's life once, for as long as the provider keeps its bill. */
@Component
class ReconciliationJob {

    private final OutageLog outages = new OutageLog(ReconciliationJob.class);
    private final TradeBills bills;
    private final BillReconciler reconciler;
    private final BillDayMapper days;
    private final MismatchMapper mismatches;
    private final PaymentProvider provider;

    ReconciliationJob(
            TradeBills bills,
            BillReconciler reconciler,
            BillDayMapper days,
            MismatchMapper mismatches,
            PaymentProvider provider) {
        this.bills = bills;
        this.reconciler = reconciler;
        this.days = days;
        this.mismatches = mismatches;
        this.provider = provider;
    }

    @Scheduled(initialDelay = 30, fixedDelay = 600, timeUnit = TimeUnit.SECONDS)
    void run() {
        runAt(Instant.now());
    }

    void runAt(Instant now) {
        for (LocalDate day : dueDays(now)) {
            days.addIfAbsent(day);
            if (days.claim(day)) {
                tryToReconcile(day, now);
            }
        }
        if (bills.hasMerchant()) {
            followRefunds();
        }
    }

    /** How many whole days the oldest due bill has waited. */
    long overdueDays(Instant now) {
        List<LocalDate> due = dueDays(now);
        return due.isEmpty()
                ? 0
                : ChronoUnit.DAYS.between(due.getFirst().plusDays(1), BillCalendar.firstUnfinished(now));
    }

    /** Oldest first. */
    private List<LocalDate> dueDays(Instant now) {
        if (!bills.hasMerchant()) {
            return List.of();
        }
        LocalDate first = Comparators.max(BillCalendar.dayOf(days.shopCreatedAt()), BillCalendar.oldestKept(now));
        LocalDate unfinished = BillCalendar.firstUnfinished(now);
        Set<LocalDate> done = days.reconciledSince(first);
        return Stream.iterate(first, day -> day.isBefore(unfinished), day -> day.plusDays(1))
                .filter(day -> !done.contains(day))
                .toList();
    }

    /** A day that fails holds up no other. It is tried again when its claim ends. */
    private void tryToReconcile(LocalDate day, Instant now) {
        try {
            var _ = reconciler.reconcile(day, now);
        } catch (RuntimeException failure) {
            outages.warn("The bill of " + day + " waits", failure);
            days.saveProblem(
                    day, failure instanceof ProviderFailure known ? known.error() : ErrorCode.INTERNAL_ERROR.with());
        }
    }

    /** A bill lists a refund once, when it is accepted. Only a query tells how a slow one has ended. */
    private void followRefunds() {
        try {
            for (String number : mismatches.unfinishedRefunds()) {
                provider.queryRefund(number).ifPresent(refund -> mismatches.saveRefundStatus(number, refund.status()));
            }
        } catch (ProviderFailure failure) {
            outages.warn("The refunds of mismatches wait for the provider", failure);
        }
        mismatches.resolveRefunded();
    }
}
