package dev.stampede.e2e.upgrade;

import dev.stampede.e2e.shop.Client;
import dev.stampede.e2e.upgrade.RecordedSale.Purchase;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;

/** What the API says about the parts of the busy shop that have no work in flight, and so must not change. */
final class Snapshot {

    /** Each value under its caller, route and field, such as {@code 7 /api/cart .items[0].quantity}. */
    final Map<String, String> values = new TreeMap<>();

    Snapshot(BusyShop shop) {
        for (RecordedSale sale :
                List.of(shop.paymentSale, shop.soldOutSale, shop.drawnSale, shop.tomorrowsSale, shop.closedSale)) {
            read(shop.admin, sale.path());
            read(shop.admin, "/api/admin/orders?saleId=" + sale.id);
            sale.purchases().stream()
                    .map(Purchase::buyer)
                    .distinct()
                    .forEach(buyer -> read(buyer, sale.path() + "/tickets"));
        }
        read(shop.admin, shop.soldOutSale.adminPath() + "/draw");
        read(shop.admin, shop.drawnSale.adminPath() + "/draw");
        read(shop.admin, "/api/inventory/" + shop.productId);
        read(shop.alice, shop.paid.orderPath());
        read(shop.alice, "/api/orders/" + shop.checkoutId);
        read(shop.alice, "/api/auth/me");
        read(shop.alice, "/api/cart");
        read(shop.bob, "/api/cart");
    }

    private void read(Client caller, String path) {
        add(caller.accountId() + " " + path + " ", caller.get(path).expect(200).body());
    }

    private void add(String name, JsonNode value) {
        if (value.isObject()) {
            value.forEachEntry((field, child) -> add(name + "." + field, child));
        } else if (value.isArray()) {
            values.put(name + ".length", Integer.toString(value.size()));
            for (int i = 0; i < value.size(); i++) {
                add(name + "[" + i + "]", value.get(i));
            }
        } else if (!name.endsWith(".serverTime")) {
            values.put(name, value.toString());
        }
    }
}
