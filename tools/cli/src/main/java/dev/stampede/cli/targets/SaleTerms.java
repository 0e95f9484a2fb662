package dev.stampede.cli.targets;

/**
 * A sale as this tool made it.
 *
 * @param limitGroup the id of the first of the sales that share this one's limit
 * @param seedHash what the shop showed when it made the sale; empty if the sale has no line
 */
public record SaleTerms(String id, long startsAt, int stock, int limitPerBuyer, String limitGroup, String seedHash) {
    public boolean hasLine() {
        return !seedHash.isEmpty();
    }
}
