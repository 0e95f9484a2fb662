package dev.stampede.seckill.audit;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.stampede.contracts.error.ApiError;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.ledger.MoneyFindings;
import dev.stampede.contracts.ledger.Tally;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.stock.LiveSale;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where a sale's units are. Redis says what is available and queued, and MySQL what is ordered.
 *
 * @param atRest nothing moved while the two were read, so the units must add up exactly; while the sale is busy, only
 *     the checks that hold at every moment are made
 * @param gone units of refunded orders whose goods did not come back
 * @param released units that orders gave back, and that are counted again where they are now
 * @param waiting buyers in the line, or who were at the end
 * @param payments orders whose payment was started
 * @param paymentsPolled how many of them the provider is still being asked about
 * @param paymentsChecked how many of them were compared with the provider's records
 */
record Audit(
        boolean ok,
        boolean atRest,
        long total,
        long available,
        long queued,
        long unpaid,
        long paid,
        long gone,
        long released,
        long waiting,
        long payments,
        long paymentsPolled,
        long paymentsChecked,
        List<ApiError> errors) {

    /** The errors in English. */
    @JsonProperty
    List<String> problems() {
        return ApiError.detailsOf(errors);
    }

    /** The two as one, for siblings. */
    Audit plus(Audit other) {
        return new Audit(
                ok && other.ok,
                atRest && other.atRest,
                total + other.total,
                available + other.available,
                queued + other.queued,
                unpaid + other.unpaid,
                paid + other.paid,
                gone + other.gone,
                released + other.released,
                waiting + other.waiting,
                payments + other.payments,
                paymentsPolled + other.paymentsPolled,
                paymentsChecked + other.paymentsChecked,
                Stream.concat(errors.stream(), other.errors.stream()).distinct().toList());
    }

    /** The readings in the order they were taken: the provider, Redis, the orders, the sale's row, Redis again. */
    static Audit of(MoneyFindings money, LiveSale before, Tally orders, Sale sale, LiveSale after) {
        long ordered = orders.unpaid() + orders.paid() + orders.gone();
        boolean atRest = after.unchangedSince(before)
                && !after.isServingLine()
                && orders.undelivered() == 0
                && after.total() == sale.total();
        long accounted = after.available() + after.queued() + ordered;
        var problems = new ArrayList<>(orders.problems());
        problems.addAll(money.problems());
        if (ordered > sale.total()) {
            problems.add(ErrorCode.OVERSOLD.with(ordered, sale.total()));
        }
        if (after.available() < 0 || after.available() + after.queued() > after.total()) {
            problems.add(ErrorCode.REDIS_COUNT_IMPOSSIBLE.with(after.available(), after.queued(), after.total()));
        }
        if (atRest && accounted != sale.total()) {
            problems.add(ErrorCode.UNITS_DO_NOT_ADD_UP.with(accounted, sale.total()));
        }
        return new Audit(
                problems.isEmpty(),
                atRest,
                sale.total(),
                after.available(),
                after.queued(),
                orders.unpaid(),
                orders.paid(),
                orders.gone(),
                orders.released(),
                after.waiting(),
                money.payments(),
                orders.paymentsPolled(),
                money.checked(),
                problems);
    }
}
