package dev.stampede.e2e.fuzz;

import dev.stampede.e2e.shop.Cart;
import dev.stampede.e2e.shop.Client;
import dev.stampede.e2e.shop.Order;
import dev.stampede.e2e.shop.Product;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Sandbox;
import dev.stampede.e2e.shop.Shop;
import dev.stampede.testkit.StubService;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Makes a valid request for one route. The buyer, sale, order and so on that it names belong to that route alone, so
 * that an odd request cannot change another test's data. Closing it removes what later tests would see.
 */
final class RouteData implements AutoCloseable {

    static final String HOST = "shop";

    private static final Shop shop = Shop.SHARED;
    private static final String PASSWORD = "a long password";
    private static final Pattern ID = Pattern.compile("\"id\":\"(\\w+)\"");

    private final Route route;
    private final Client buyer = shop.newBuyer();
    private final String username = "fuzz-" + UUID.randomUUID();
    private final List<Runnable> cleanUps = new ArrayList<>();
    private final Map<String, String> fields = new TreeMap<>();
    private final Request request;

    RouteData(Route route) {
        this.route = route;
        route.fields().forEach((name, schema) -> {
            Object value = valueOf(name, schema);
            if (value != null) {
                fields.put(name, JsonMapper.shared().writeValueAsString(value));
            }
        });
        var segments = new ArrayList<>(route.segments());
        for (int i = 1; i < segments.size(); i++) {
            if (Route.isVariable(segments.get(i))) {
                segments.set(i, idIn(segments.get(i - 1)));
            }
        }
        switch (route.toString()) {
            case "POST /api/auth/login" -> register();
            case "POST /api/orders" -> new Cart(buyer).with(product(), 1);
            case "PUT /sandbox/faults" -> cleanUps.add(() -> Sandbox.faults(Map.of()));
            // A valid request would start a load test. An odd request changes one field, so two are made invalid.
            case "POST /api/admin/crowd" -> fields.putAll(Map.of("buyers", "0", "seconds", "0"));
            default -> {}
        }
        boolean forAdmin =
                route.path().startsWith("/api/admin/") || route.path().equals("/sandbox/faults");
        var headers = new HashMap<>(
                Map.of("Host", HOST, "Authorization", "Bearer " + (forAdmin ? shop.admin() : buyer).token()));
        boolean hasBody = !route.body().isMissingNode();
        if (hasBody) {
            headers.put("Content-Type", "application/json");
        }
        request = new Request(route.method(), segments, "", headers, hasBody ? Request.json(fields) : "");
    }

    Request request() {
        return request;
    }

    /** The fields of the request's body, each as JSON. */
    Map<String, String> fields() {
        return fields;
    }

    /** Takes note of a sale, a product or an ad that a request has made. */
    void note(Response response) {
        var id = ID.matcher(response.body());
        if (response.status() == 201 && id.find()) {
            removeLater(route.path(), id.group(1));
        }
    }

    @Override
    public void close() {
        cleanUps.reversed().forEach(Runnable::run);
    }

    /** Null leaves the field out. */
    private Object valueOf(String field, JsonNode schema) {
        return switch (field) {
            case "username" -> username;
            case "password", "currentPassword", "newPassword" -> PASSWORD;
            case "email" -> username + "@example.com";
            case "language" -> "en";
            case "token" -> "unknown";
            case "refreshToken" -> refreshToken();
            case "productId" -> product().id();
            case "codeUrl" -> order().code();
            case "name",
                    "title",
                    "position",
                    "country",
                    "region",
                    "city",
                    "street",
                    "carrier",
                    "trackingNumber",
                    "code" -> "fuzz";
            case "phone" -> "12345";
            case "url" -> StubService.deadAddress();
            case "imageUrl" -> "/images/products/tea.svg";
            case "priceCents" -> 100;
            case "startsAt" -> Instant.now().minusSeconds(60);
            case "endsAt" -> Instant.now().plusSeconds(3600);
            default -> route.requires(field) ? schema.path("minimum").asInt(1) : null;
        };
    }

    /** The id of something in the collection that a path names, such as "sales" in /api/sales/{id}. */
    private String idIn(String collection) {
        return switch (collection) {
            case "products", "inventory", "items" -> product().id();
            case "ads" -> ad();
            case "sales", "test-sales" -> sale().id();
            case "orders" -> (route.path().contains("refund") ? order().paid() : order()).id();
            case "transactions" -> order().paid().id();
            case "accounts" -> buyer.accountId();
            case "webhooks" -> webhook();
            case "tickets" -> "0".repeat(28);
            case "mismatches", "faults" -> "0";
            case "images" -> "0".repeat(64) + ".png";
            case "set-aside" -> "0-0-0";
            default -> throw new IllegalStateException("Add " + collection + " to RouteData, for " + route);
        };
    }

    private void register() {
        shop.anonymous()
                .post("/api/auth/register", Map.of("username", username, "password", PASSWORD))
                .expect(201);
    }

    private String refreshToken() {
        register();
        return shop.anonymous()
                .post("/api/auth/login", Map.of("username", username, "password", PASSWORD))
                .expect(200)
                .text("refreshToken");
    }

    private Product product() {
        Product product = Product.withStock(1000, 100);
        removeLater("/api/admin/products", product.id());
        return product;
    }

    private String ad() {
        String id = shop.admin()
                .post("/api/admin/ads", Map.of("title", "fuzz", "imageUrl", "/a.svg", "position", "fuzz"))
                .expect(201)
                .text("id");
        removeLater("/api/admin/ads", id);
        return id;
    }

    private String webhook() {
        String id = shop.admin()
                .post("/api/admin/webhooks", Map.of("url", StubService.deadAddress()))
                .expect(201)
                .text("id");
        removeLater("/api/admin/webhooks", id);
        return id;
    }

    private Sale sale() {
        Sale sale = Sale.withStock(3, "limitPerBuyer", 3);
        cleanUps.add(sale::close);
        cleanUps.add(sale::settle);
        return sale;
    }

    private Order order() {
        Order order = new Cart(buyer).with(product(), 1).order();
        cleanUps.add(order::cancel);
        return order;
    }

    private void removeLater(String collection, String id) {
        switch (collection) {
            case "/api/admin/sales" -> cleanUps.add(new Sale(id)::close);
            case "/api/admin/ads", "/api/admin/webhooks" ->
                cleanUps.add(() -> shop.admin().insist("DELETE", collection + "/" + id, null));
            case "/api/admin/products" ->
                cleanUps.add(() -> {
                    // No route deletes a product. The edit takes it out of the cached first page.
                    new Product(id).edit("onSale", false);
                    shop.mysql.query("catalog", "DELETE FROM products WHERE id = ?", id);
                });
            default -> {}
        }
    }
}
