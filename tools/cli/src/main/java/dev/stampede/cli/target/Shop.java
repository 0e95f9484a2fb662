package dev.stampede.cli.shop;

import static dev.stampede.cli.shop.Caller.bearer;
import static dev.stampede.cli.shop.Caller.require;
import static dev.stampede.cli.shop.Caller.requireSuccess;
import static io.netty.handler.codec.http.HttpMethod.GET;
import static io.netty.handler.codec.http.HttpMethod.POST;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stampede.cli.http.Http;
import dev.stampede.cli.http.Reply;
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
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The shop as its admin uses it. Calls block, wait out a restart, and sign in again when the token expires.
 * Safe for many threads.
 */
public final class Shop implements AutoCloseable {
    private static final int PRICE_CENTS = 100;
    private static final int CONNECTIONS = 4;
    // An audit may spend 30 s with the payment provider before it answers.
    private static final Duration TIMEOUT = Duration.ofSeconds(60);
    // An access token lasts 15 minutes.
    private static final Duration RENEW_TOKEN_AFTER = Duration.ofMinutes(8);

    private final Http http;
    private final String password;
    private final Caller caller;
    private final Terminal terminal;
    private volatile String accessToken = "";
    private volatile Instant loggedInAt = Instant.EPOCH;

    private Shop(Http http, String password, Terminal terminal) {
        this.http = http;
        this.password = password;
        this.caller = new Caller(http, terminal);
        this.terminal = terminal;
    }

    /** Fails at once if no shop is there: only one that has been seen alive is worth waiting for. */
    public static Shop signIn(URI url, String password, Terminal terminal) {
        var shop = new Shop(new Http(url, CONNECTIONS, TIMEOUT), password, terminal);
        Reply reply = shop.caller.sendOnce(GET, "/api/sales", Map.of(), null);
        if (!reply.connected()) {
            throw new Failure("no shop answers at %s (%s). Start one with ./stampede up, or give --url."
                    .formatted(url, reply.describe()));
        }
        if (!reply.worthRepeating() && !reply.body().has("serverTime")) {
            throw new Failure("%s is not a Stampede gateway: GET /api/sales gave status %d and no sales"
                    .formatted(url, reply.status()));
        }
        shop.logIn();
        return shop;
    }

    public URI url() {
        return http.url();
    }

    public Instant time() {
        return Instant.parse(
                call(GET, "/api/sales", null).required("serverTime").asString());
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

    /** Measured over the next second. Empty if the shop does not say: an outage, or a release without the route. */
    public List<ProcessUsage> usage() {
        Reply reply = caller.sendOnce(GET, "/api/admin/usage", bearer(accessToken), null);
        if (reply.status() == 401) {
            logIn();
        }
        return reply.body()
                .path("items")
                .valueStream()
                .map(item -> new ProcessUsage(
                        item.required("name").asString(), item.required("cores").asDouble()))
                .toList();
    }

    public List<String> listedSaleIds() {
        return call(GET, "/api/sales", null)
                .required("slots")
                .valueStream()
                .flatMap(slot -> slot.required("sales").valueStream())
                .map(sale -> sale.required("id").asString())
                .toList();
    }

    /** A product that is off sale, so that it stays off the shop's shelves. One that an earlier run made is used again. */
    public String offSaleProduct(String name) {
        return call(GET, "/api/admin/products?q=" + encode(name), null)
                .path("items")
                .valueStream()
                .filter(product -> product.path("name").asString().equals(name)
                        && !product.path("onSale").asBoolean())
                .findFirst()
                .orElseGet(() -> call(
                        POST, "/api/admin/products", Map.of("name", name, "priceCents", PRICE_CENTS, "onSale", false)))
                .required("id")
                .asString();
    }

    /** One that is on sale, with this much ordinary stock. */
    public String createStockedProduct(String name, int stock) {
        String id = call(POST, "/api/admin/products", Map.of("name", name, "priceCents", PRICE_CENTS, "onSale", true))
                .required("id")
                .asString();
        var headers = new HashMap<>(bearer(accessToken));
        headers.put("Idempotency-Key", "first-stock");
        String path = "/api/admin/inventory/" + id + "/restock";
        requireSuccess(caller.send(POST, path, headers, Map.of("quantity", stock)), "POST " + path);
        return id;
    }

    /** A product's ordinary stock, apart from any sale's. */
    public long inventory(String productId) {
        return call(GET, "/api/inventory/" + encode(productId), null)
                .required("available")
                .asLong();
    }

    /** Makes a sale that is open from now on. */
    public String openSale(
            String productId, int stock, String stockMode, int limitPerBuyer, Duration length, Duration payWithin) {
        Instant now = time();
        var more = Map.of("startsAt", now.minusSeconds(1), "endsAt", now.plus(length), "limitPerBuyer", limitPerBuyer);
        return createSale(productId, stock, stockMode, payWithin, more)
                .required("id")
                .asString();
    }

    /** Makes a sale of one unit per buyer that starts later, with a line that can be joined at once. */
    public Sale openLine(
            String productId, int stock, String stockMode, Duration startsIn, Duration length, Duration payWithin) {
        Instant now = time();
        Instant start = now.plus(startsIn);
        var times = Map.of("lineOpensAt", now.minusSeconds(1), "startsAt", start, "endsAt", start.plus(length));
        return Sale.of(createSale(productId, stock, stockMode, payWithin, times));
    }

    private JsonNode createSale(
            String productId, int stock, String stockMode, Duration payWithin, Map<String, ?> more) {
        Map<String, Object> sale = new HashMap<>(more);
        sale.put("productId", productId);
        sale.put("priceCents", PRICE_CENTS);
        sale.put("stock", stock);
        sale.put("stockMode", stockMode);
        sale.put("payWithinSeconds", payWithin.toSeconds());
        return call(POST, "/api/admin/sales", sale);
    }

    public Sale sale(String saleId) {
        return Sale.of(call(GET, "/api/sales/" + encode(saleId), null));
    }

    public boolean hasEnded(String saleId) {
        return call(GET, "/api/sales/" + encode(saleId), null)
                .path("state")
                .asString("")
                .equals("ended");
    }

    /** Only for a sale that has started. One document, of up to a million buyers. */
    public Draw draw(String saleId) {
        String path = "/api/admin/sales/" + encode(saleId) + "/draw";
        return requireSuccess(sendAsAdmin(GET, path, null), "GET " + path).bodyAs(Draw.class);
    }

    public void closeSale(String saleId) {
        call(POST, "/api/admin/sales/" + encode(saleId) + "/close", null);
    }

    /** Slow for a sale with payments, which the shop compares with the provider's records. */
    public Audit audit(String saleId) {
        return Audit.of(saleId, call(GET, "/api/admin/sales/" + encode(saleId) + "/audit", null));
    }

    public Audit auditWithoutProvider(String saleId) {
        return Audit.of(saleId, call(GET, "/api/admin/sales/" + encode(saleId) + "/audit?provider=false", null));
    }

    /** The sandbox's own record, which the gateway only passes on. */
    public Transaction transaction(String orderId) {
        String path = "/sandbox/transactions/" + encode(orderId);
        Reply reply = caller.send(GET, path, Map.of(), null);
        return reply.status() == 404 ? Transaction.NONE : Transaction.of(require(reply, "GET " + path));
    }

    public MerchantCheck checkMerchant(String method) {
        String path = "/api/admin/payments/check?method=" + method;
        return requireSuccess(sendAsAdmin(POST, path, null), "POST " + path).bodyAs(MerchantCheck.class);
    }

    public List<Order> orders(String saleId) {
        return ordersWhere("saleId=" + encode(saleId));
    }

    public List<Order> orders(String saleId, String status) {
        return ordersWhere("saleId=" + encode(saleId) + "&status=" + status);
    }

    private List<Order> ordersWhere(String filter) {
        String firstPage = "/api/admin/orders?limit=200&" + filter;
        List<Order> orders = new ArrayList<>();
        JsonNode page = call(GET, firstPage, null);
        while (true) {
            page.required("items").forEach(order -> orders.add(Order.of(order)));
            terminal.progress(() -> "%,d orders read".formatted(orders.size()));
            if (!page.hasNonNull("next")) {
                return orders;
            }
            page = call(GET, firstPage + "&cursor=" + encode(page.path("next").asString()), null);
        }
    }

    /** The access tokens of {@code count} new buyers. */
    public List<String> createTestBuyers(int count) {
        Reply reply = sendAsAdmin(POST, "/api/admin/test-buyers", Map.of("count", count));
        if (reply.status() == 403 || reply.status() == 404) {
            throw new Failure("the shop makes test buyers only in demo mode (" + reply.describe() + ")");
        }
        return require(reply, "making test buyers")
                .required("tokens")
                .valueStream()
                .map(JsonNode::asString)
                .toList();
    }

    public boolean recognises(String token) {
        return caller.send(GET, "/api/auth/me", bearer(token), null).succeeded();
    }

    /** A token that is good for some minutes yet, for requests that do not go through the gateway. */
    public String adminToken() {
        if (loggedInAt.plus(RENEW_TOKEN_AFTER).isBefore(Instant.now())) {
            logIn();
        }
        return accessToken;
    }

    private void logIn() {
        Reply reply = caller.send(POST, "/api/auth/login", Map.of(), Map.of("username", "admin", "password", password));
        if (reply.status() == 401) {
            throw new Failure(
                    "the shop refused the password of 'admin'. Set STAMPEDE_ADMIN_PASSWORD to the right one.");
        }
        accessToken = require(reply, "signing in").required("accessToken").asString();
        loggedInAt = Instant.now();
    }

    private JsonNode call(HttpMethod method, String path, @Nullable Object body) {
        return require(sendAsAdmin(method, path, body), method + " " + path);
    }

    // A repeated POST may leave a spare product, sale or buyer behind, which no check looks at.
    private Reply sendAsAdmin(HttpMethod method, String path, @Nullable Object body) {
        Reply reply = caller.send(method, path, bearer(accessToken), body);
        if (reply.status() != 401) {
            return reply;
        }
        logIn();
        return caller.send(method, path, bearer(accessToken), body);
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }

    @Override
    public void close() {
        http.close();
    }
}
