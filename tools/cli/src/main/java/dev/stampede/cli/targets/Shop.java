package dev.stampede.cli.targets;

import static io.netty.handler.codec.http.HttpMethod.GET;
import static io.netty.handler.codec.http.HttpMethod.POST;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stampede.cli.http.Http;
import dev.stampede.cli.http.Reply;
import dev.stampede.cli.http.Retry;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Terminal;
import io.netty.handler.codec.http.HttpMethod;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The shop as its admin uses it. Calls block, wait out a restart, and sign in again when the token expires. */
public final class Shop implements AutoCloseable {
    static final int PRICE_CENTS = 100;
    private static final int CONNECTIONS = 4;
    private static final int ORDERS_WORTH_A_PROGRESS_LINE = 5000;

    // An audit may spend 30 s with the payment provider before it answers.
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    // An access token lasts 15 minutes.
    private static final Duration RENEW_TOKEN_AFTER = Duration.ofMinutes(8);

    private final Http http;
    private final String password;
    private final Terminal terminal;
    private volatile String accessToken = "";
    private volatile Instant loggedInAt = Instant.EPOCH;

    /** Fails at once if no shop is there: only one that has been seen alive is worth waiting for. */
    public Shop(URI url, String password, Terminal terminal) {
        this.http = new Http(url, CONNECTIONS, TIMEOUT);
        this.password = password;
        this.terminal = terminal;
        Reply reply = http.send(GET, "/api/sales", Map.of(), null);
        Failure.when(
                !reply.connected(),
                "no shop answers at " + url + " (" + reply.describe()
                        + "). Start one with ./stampede up, or give --url.");
        Failure.when(
                !reply.worthRepeating() && !reply.body().has("serverTime"),
                url + " is not a Stampede gateway: GET /api/sales gave status " + reply.status()
                        + " and no sales. For another seckill, give --adapter.");
        logIn();
    }

    public URI url() {
        return http.url();
    }

    public Instant time() {
        return Instant.parse(get("/api/sales").required("serverTime").asString());
    }

    /** The least difference that explains the shop's time: zero on one host, else right to within a round trip. */
    public Duration clockAhead() {
        Instant asked = Instant.now();
        Instant shopTime = time();
        Instant answered = Instant.now();
        if (shopTime.isBefore(asked)) {
            return Duration.between(asked, shopTime);
        }
        return shopTime.isAfter(answered) ? Duration.between(answered, shopTime) : Duration.ZERO;
    }

    /** Measured over the next second. Empty during an outage. */
    public List<ProcessUsage> usage() {
        JsonNode items = http.send(GET, "/api/admin/usage", bearer(adminToken()), null)
                .body()
                .path("items");
        return items.valueStream().map(item -> read(item, ProcessUsage.class)).toList();
    }

    public List<String> listedSaleIds() {
        return get("/api/sales").findValues("sales").stream()
                .flatMap(JsonNode::valueStream)
                .map(Shop::idOf)
                .toList();
    }

    /** A product that is off sale, so that it stays off the shop's shelves. One that an earlier run made is used again. */
    public String offSaleProduct(String name) {
        return offSaleProduct(name, Map.of());
    }

    public String offSaleProduct(String name, Map<String, ?> moreFields) {
        for (JsonNode product : get("/api/admin/products?q=" + encode(name)).path("items")) {
            if (product.path("name").asString().equals(name)
                    && !product.path("onSale").asBoolean()) {
                return idOf(product);
            }
        }
        var fields = new HashMap<String, Object>(moreFields);
        fields.put("onSale", false);
        return createProduct(name, fields);
    }

    public String createProduct(String name, Map<String, ?> moreFields) {
        var product = new HashMap<String, Object>(moreFields);
        product.putAll(Map.of("name", name, "priceCents", PRICE_CENTS));
        return idOf(call(POST, "/api/admin/products", product).body());
    }

    /** A product's ordinary stock, apart from any sale's. */
    public long inventory(String productId) {
        return get("/api/inventory/" + encode(productId)).required("available").asLong();
    }

    Sale createSale(Map<String, ?> fields) {
        return read(call(POST, "/api/admin/sales", fields).body(), Sale.class);
    }

    /** Keeps the sale's orders out of those that the admin is to ship. */
    public void markAsTest(String saleId) {
        call(HttpMethod.PUT, "/api/admin/orders/test-sales/" + saleId, null);
    }

    public Sale sale(String saleId) {
        return read(get("/api/sales/" + encode(saleId)), Sale.class);
    }

    public ShopRecords.Line line(String saleId) {
        Sale sale = sale(saleId);
        // The draw is one document, of up to a million buyers.
        Draw draw = sale.seed() == null
                ? Draw.NONE
                : call(GET, salePath(saleId, "/draw"), null).bodyAs(Draw.class);
        return new ShopRecords.Line(sale, draw);
    }

    public void closeSale(String saleId) {
        call(POST, salePath(saleId, "/close"), null);
    }

    /** With the provider, it is slow for a sale with payments, which the shop compares with the provider's records. */
    public Audit audit(String saleId, boolean withProvider) {
        JsonNode audit = get(salePath(saleId, withProvider ? "/audit" : "/audit?provider=false"));
        return read(((ObjectNode) audit).put("saleId", saleId), Audit.class);
    }

    /** The sandbox's own record, which the gateway only passes on. */
    public Transaction transaction(String orderId) {
        String path = "/sandbox/transactions/" + encode(orderId);
        Reply reply = send(GET, path, Map.of(), null);
        return reply.status() == 404
                ? Transaction.NONE
                : require(reply, "GET " + path).bodyAs(Transaction.class);
    }

    public MerchantCheck checkMerchant(String method) {
        return call(POST, "/api/admin/payments/check?method=" + method, null).bodyAs(MerchantCheck.class);
    }

    /** {@code filter} is empty, or a part of a query such as {@code &saleId=7}. */
    public List<Order> orders(String filter) {
        String firstPage = "/api/admin/orders?limit=200" + filter;
        List<Order> orders = new ArrayList<>();
        JsonNode page = get(firstPage);
        while (true) {
            page.required("items").forEach(order -> orders.add(Order.of(order)));
            if (!page.hasNonNull("next")) {
                return orders;
            }
            if (orders.size() >= ORDERS_WORTH_A_PROGRESS_LINE) {
                terminal.progress(() -> "%,d orders read".formatted(orders.size()));
            }
            page = get(firstPage + "&cursor=" + encode(page.path("next").asString()));
        }
    }

    public List<Buyer> createBuyers(int count) {
        Reply reply = sendAsAdmin(POST, "/api/admin/test-buyers", Map.of("count", count));
        if (reply.status() == 403 || reply.status() == 404) {
            throw new Failure("the shop makes test buyers only in demo mode (" + reply.describe() + ")");
        }
        JsonNode tokens = require(reply, "making test buyers").body().required("tokens");
        return tokens.valueStream().map(token -> Buyer.of(token.asString())).toList();
    }

    public boolean recognises(Buyer buyer) {
        return send(GET, "/api/auth/me", bearer(buyer.token()), null).succeeded();
    }

    /** A token that is good for some minutes yet. */
    public String adminToken() {
        if (loggedInAt.plus(RENEW_TOKEN_AFTER).isBefore(Instant.now())) {
            logIn();
        }
        return accessToken;
    }

    public static Map<String, String> bearer(String token) {
        return Map.of("Authorization", "Bearer " + token);
    }

    @Override
    public void close() {
        http.close();
    }

    private void logIn() {
        Reply reply = send(POST, "/api/auth/login", Map.of(), Map.of("username", "admin", "password", password));
        Failure.when(
                reply.status() == 401,
                "the shop refused the password of 'admin'. Set STAMPEDE_ADMIN_PASSWORD to the right one.");
        accessToken =
                require(reply, "signing in").body().required("accessToken").asString();
        loggedInAt = Instant.now();
    }

    private JsonNode get(String path) {
        return call(GET, path, null).body();
    }

    private Reply call(HttpMethod method, String path, @Nullable Object body) {
        return require(sendAsAdmin(method, path, body), method + " " + path);
    }

    // A repeated POST may leave a spare product, sale or buyer behind, which no check looks at.
    private Reply sendAsAdmin(HttpMethod method, String path, @Nullable Object body) {
        Reply reply = send(method, path, bearer(accessToken), body);
        if (reply.status() != 401) {
            return reply;
        }
        logIn();
        return send(method, path, bearer(accessToken), body);
    }

    private Reply send(HttpMethod method, String path, Map<String, String> headers, @Nullable Object body) {
        IntFunction<Reply> attempt = number -> {
            Reply reply = http.send(method, path, headers, body);
            if (number == 1 && reply.worthRepeating() && reply.status() != 429) {
                terminal.note("Waiting for the shop (" + reply.describe() + ")");
            }
            return reply;
        };
        return Retry.AS_TOLD.send(attempt, Reply::worthRepeating);
    }

    private static Reply require(Reply reply, String action) {
        if (!reply.succeeded()) {
            throw new Failure(action + " failed: " + reply.describe());
        }
        return reply;
    }

    /** A number that the shop leaves out is 0. */
    private static <T> T read(JsonNode json, Class<T> type) {
        return JsonMapper.shared()
                .readerFor(type)
                .without(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
                .readValue(json);
    }

    private static String idOf(JsonNode json) {
        return json.required("id").asString();
    }

    private static String salePath(String saleId, String ending) {
        return "/api/admin/sales/" + encode(saleId) + ending;
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }
}
