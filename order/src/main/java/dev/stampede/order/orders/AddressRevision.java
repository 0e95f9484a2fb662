package dev.stampede.order.orders;

import dev.stampede.common.api.Json;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Tells an order's address from its earlier ones. It is stored inside the address's JSON, so whatever copies the
 * address copies its revision too.
 *
 * @param number rises with each change
 * @param replacedAfterPayment whether the order had another address while it was paid, which may be on a label
 */
public record AddressRevision(int number, boolean replacedAfterPayment) {

    public static AddressRevision of(Order order) {
        String addressJson = order.address();
        if (addressJson == null) {
            return new AddressRevision(0, false);
        }
        JsonNode json = Json.read(addressJson, JsonNode.class);
        return new AddressRevision(
                json.path("revision").asInt(0),
                json.path("replacedAfterPayment").asBoolean(false));
    }

    /** The JSON to store when the buyer gives the order this new address. */
    public static String nextJson(Order order, Address address) {
        AddressRevision old = of(order);
        boolean replaced = order.status() == OrderStatus.PAID && order.address() != null;
        return Json.write(Json.read(Json.write(address), ObjectNode.class)
                .put("revision", old.number() + 1)
                .put("replacedAfterPayment", replaced || old.replacedAfterPayment()));
    }
}
