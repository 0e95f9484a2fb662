package dev.stampede.cli.history;

/**
 * A time with buyers but without faults, in which time limits can be judged.
 *
 * @param oneUnitSaleId a sale whose only unit is bought, returned and bought again during the spell
 * @param floodingBuyerId a buyer who sends more purchases at once than the rate limit allows
 */
public record CalmSpell(long from, long until, String oneUnitSaleId, String floodingBuyerId) {
    public boolean covers(Exchange exchange) {
        return exchange.sentAt() >= from && exchange.sentAt() <= until;
    }
}
