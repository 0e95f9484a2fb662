package dev.stampede.catalog.activity;

import static java.util.Objects.requireNonNullElse;

import dev.stampede.chassis.Page;
import dev.stampede.contracts.catalog.ActiveAccounts;
import dev.stampede.contracts.catalog.ActivityApi;
import dev.stampede.contracts.error.ErrorCode;
import io.swagger.v3.oas.annotations.Operation;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class ActivityController implements ActivityApi {

    record ActiveDay(LocalDate day, long buyers) {}

    record DaysParameter(
            @Min(1) @Max(ActiveBuyers.DAYS_KEPT) @Nullable Integer days) {}

    private final ActiveBuyers buyers;

    ActivityController(ActiveBuyers buyers) {
        this.buyers = buyers;
    }

    @Operation(
            tags = "Admin",
            summary = "How many accounts sent a signed-in request on each UTC day",
            description = "Today comes first. days is 7 unless given.")
    @GetMapping("/api/admin/catalog/active-buyers")
    Page<ActiveDay> listActiveBuyers(@Valid @ParameterObject DaysParameter parameter) {
        List<ActiveDay> days = Stream.iterate(LocalDate.now(ZoneOffset.UTC), day -> day.minusDays(1))
                .limit(requireNonNullElse(parameter.days(), 7))
                .map(day -> new ActiveDay(day, buyers.count(day)))
                .toList();
        return new Page<>(days, null);
    }

    @Override
    @ResponseStatus(HttpStatus.NO_CONTENT)
    public void report(ActiveAccounts report) {
        // Tomorrow is allowed, for a gateway whose clock is a little ahead.
        if (report.epochDay() < 0
                || report.epochDay() > LocalDate.now(ZoneOffset.UTC).toEpochDay() + 1) {
            throw ErrorCode.OUT_OF_RANGE.exception("epochDay");
        }
        List<Long> ids = report.accountIds();
        if (ids == null
                || ids.size() > ActiveAccounts.MAX_ACCOUNTS
                || ids.stream().anyMatch(Objects::isNull)) {
            throw ErrorCode.OUT_OF_RANGE.exception("accountIds");
        }
        buyers.mark(LocalDate.ofEpochDay(report.epochDay()), ids);
    }
}
