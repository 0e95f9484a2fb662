package dev.stampede.cli.history;

/**
 * What a buyer or the admin asks. A repeat is the same request. A field that the action does not need is empty or 0.
 *
 * @param id of the order, ticket, product or account that it is about; a ticket and its order have the same id
 * @param key tells it from all other requests
 * @param askedAt no later than its first attempt
 */
public record Request(String buyerId, Action action, String saleId, String id, int quantity, long key, long askedAt) {
    public static final String ADMIN = "admin";

    public String describe() {
        return (buyerId.equals(ADMIN) ? ADMIN : "buyer " + buyerId) + ": " + action
                + (saleId.isEmpty() ? "" : " sale " + saleId)
                + (id.isEmpty() ? "" : " " + id)
                + (action.asksForOrder() ? " key " + key : "")
                + (quantity == 0 ? "" : " quantity " + quantity);
    }
}
