package dev.stampede.e2e.shop;

import java.util.Map;

/** The payment provider's phone and fault switches. */
public final class Sandbox {

    /** The shop's polling queue. */
    public static final String QUEUE = "payments:due";

    private static final Shop shop = Shop.SHARED;

    private Sandbox() {}

    public static Answer pay(String code) {
        return shop.anonymous().post("/sandbox/pay", Map.of("codeUrl", code));
    }

    public static void faults(Map<String, Object> faults) {
        shop.admin().insist("PUT", "/sandbox/faults", faults).expect(200);
    }

    /** So far. Other delayed calls may be the polls of an earlier test's orders. */
    public static long delayedPrepays() {
        return shop.instancesOf("pay-sandbox")
                .getFirst()
                .program()
                .log()
                .lines()
                .filter(line -> line.contains("Delaying /v3/pay/transactions/native"))
                .count();
    }

    /** Also lets the shop stop watching dead orders, whose polls would slow every later test. */
    public static void reset() {
        shop.heal();
        faults(Map.of());
        for (String id : shop.mysql.query("order", "SELECT order_id FROM payments WHERE followed")) {
            shop.mysql.query("order", "UPDATE orders SET pay_by = '2000-01-01' WHERE id = ?", id);
        }
    }
}
