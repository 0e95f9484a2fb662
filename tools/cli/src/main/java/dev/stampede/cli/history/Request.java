package dev.stampede.cli.soak.history;

/**
 * What a buyer asks. A repeat is the same request. A field that the action does not need is empty or 0.
 *
 * @param id the ticket or order that the request is about; a ticket and its order have the same id
 * @param key the idempotency key
 */
public record Request(String buyerId, Action action, String saleId, String id, String key, int quantity) {
    public String describe() {
        return action
                + (saleId.isEmpty() ? "" : " sale " + saleId)
                + (id.isEmpty() ? "" : " " + id)
                + (key.isEmpty() ? "" : " key " + key)
                + (quantity == 0 ? "" : " quantity " + quantity);
    }
}
