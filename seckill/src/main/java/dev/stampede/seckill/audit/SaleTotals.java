package dev.stampede.seckill.audit;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.stampede.contracts.ledger.SaleOrders;
import dev.stampede.seckill.sale.Sale;
import java.time.Instant;

/**
 * What one sale, or several, sold and took. {@code total = available + unsold + unpaid + paid + gone}, all in units.
 *
 * @param available in no order, while the sale has not ended
 * @param unsold in no order, after the end
 * @param returned those of the unsold units that are back in the inventory
 * @param paidCents all money that has come, even if it has gone back since
 */
record SaleTotals(
        long total,
        long available,
        long unsold,
        long returned,
        long unpaid,
        long paid,
        long gone,
        long paidCents,
        long refundingCents,
        long refundedCents) {

    static SaleTotals of(Sale sale, SaleOrders orders, Instant now) {
        long rest = sale.total() - orders.unpaid() - orders.paid() - orders.gone();
        boolean ended = !now.isBefore(sale.endsAt()) || orders.settled();
        return new SaleTotals(
                sale.total(),
                ended ? 0 : rest,
                ended ? rest : 0,
                orders.settled() ? rest : 0,
                orders.unpaid(),
                orders.paid(),
                orders.gone(),
                orders.paidCents(),
                orders.refundingCents(),
                orders.refundedCents());
    }

    /** The money that the shop keeps. */
    @JsonProperty
    long netCents() {
        return paidCents - refundingCents - refundedCents;
    }

    SaleTotals plus(SaleTotals other) {
        return new SaleTotals(
                total + other.total,
                available + other.available,
                unsold + other.unsold,
                returned + other.returned,
                unpaid + other.unpaid,
                paid + other.paid,
                gone + other.gone,
                paidCents + other.paidCents,
                refundingCents + other.refundingCents,
                refundedCents + other.refundedCents);
    }
}
