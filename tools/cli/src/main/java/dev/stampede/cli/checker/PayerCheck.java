package dev.stampede.cli.checker;

import dev.stampede.cli.crowd.Payers;
import dev.stampede.cli.targets.Order;
import dev.stampede.cli.targets.ShopRecords;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * For {@code load --pay}: every payer could pay, and every other order has expired.
 *
 * @param failureByOrder as {@link Payers#finish} gives it
 */
public record PayerCheck(ShopRecords records, Map<String, String> failureByOrder) {
    /** The orders of payers who were refused, or whose money came after the expiry and was rightly given back. */
    public List<String> tooLate() {
        return failureByOrder.keySet().stream()
                .filter(id -> Payers.TOO_LATE.equals(failureByOrder.get(id)) || hasStatus(id, "refunded"))
                .toList();
    }

    public List<Breach> breaches() {
        var breaches = new ArrayList<Breach>();
        List<String> tooLate = tooLate();
        if (!tooLate.isEmpty()) {
            String what = tooLate.size() + " payer(s) were too late: their orders had closed. Raise --pay-within.";
            breaches.add(new Breach(Promise.IN_TIME, what, tooLate.getFirst()));
        }
        var ordersByFailure = new TreeMap<String, List<String>>();
        failureByOrder.forEach((id, failure) ->
                ordersByFailure.computeIfAbsent(failure, _ -> new ArrayList<>()).add(id));
        ordersByFailure.keySet().removeAll(Set.of("", Payers.TOO_LATE));
        ordersByFailure.forEach((failure, ids) -> breaches.add(new Breach(
                Promise.REQUESTS_SUCCEED, ids.size() + " payer(s) could not pay: " + failure, ids.getFirst())));
        for (Order order : records.orders().values()) {
            boolean wasPaidFor = "".equals(failureByOrder.get(order.id()));
            if (wasPaidFor ? order.is("expired") : !order.is("expired") && !order.is("paid")) {
                String what = "order %s was %s, but is %s"
                        .formatted(order.id(), wasPaidFor ? "paid for" : "not paid for", order.status());
                breaches.add(new Breach(Promise.MONEY_MATCHES, what, order.id()));
            }
        }
        return breaches;
    }

    private boolean hasStatus(String orderId, String status) {
        Order order = records.orders().get(orderId);
        return order != null && order.is(status);
    }
}
