package dev.stampede.cli.shop;

import static io.netty.handler.codec.http.HttpMethod.GET;
import static io.netty.handler.codec.http.HttpMethod.POST;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Terminal;
import io.netty.handler.codec.http.HttpMethod;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The shop as its admin uses it. Calls block, wait out a restart, and sign in again when the token expires. */
public final class Shop implements AutoCloseable {
    private static final int PRICE_CENTS = 100;

    private final Http http;
    private final String password;
    private final Terminal terminal;
    private String accessToken = "";

    private Shop(Http http, String password, Terminal terminal) {
        this.http = http;
        this.password = password;
        this.terminal = terminal;
    }

    /** Fails at once if no shop is there: only one that has been seen alive is worth waiting for. */
    public static Shop signIn(URI url, String password, Terminal terminal) {
        var shop = new Shop(new Http(url, 1), password, terminal);
        Reply reply = shop.sendOnce(GET, "/api/sales", Map.of(), null);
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

    public List<String> listedSaleIds() {
        return call(GET, "/api/sales", null)
                .required("slots")
                .valueStream()
                .flatMap(slot -> slot.required("sales").valueStream())
                .map(sale -> sale.required("id").asString())
                .toList();
    }

    public String createProduct(String name) {
        return call(POST, "/api/admin/products", Map.of("name", name, "priceCents", PRICE_CENTS))
                .required("id")
                .asString();
    }

    /** Opens a sale of one unit per buyer. Its orders stay payable as long as it lasts, so no unit comes back. */
    public String openSale(String productId, int stock, String stockMode, Duration length) {
        Instant now = time();
        var sale = Map.of(
                "productId", productId,
                "priceCents", PRICE_CENTS,
                "stock", stock,
                "stockMode", stockMode,
                "startsAt", now.minusSeconds(1),
                "endsAt", now.plus(length),
                "payWithinSeconds", length.toSeconds());
        return call(POST, "/api/admin/sales", sale).required("id").asString();
    }

    public void closeSale(String saleId) {
        call(POST, "/api/admin/sales/" + encode(saleId) + "/close", null);
    }

    public Audit audit(String saleId) {
        return Audit.of(saleId, call(GET, "/api/admin/sales/" + encode(saleId) + "/audit", null));
    }

    public List<Order> orders(String saleId) {
        String firstPage = "/api/admin/orders?limit=200&saleId=" + encode(saleId);
        List<Order> orders = new ArrayList<>();
        JsonNode page = call(GET, firstPage, null);
        while (true) {
            page.required("items").forEach(order -> orders.add(Order.of(order)));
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
        return send(GET, "/api/auth/me", bearer(token), null).succeeded();
    }

    private void logIn() {
        Reply reply = send(POST, "/api/auth/login", Map.of(), Map.of("username", "admin", "password", password));
        if (reply.status() == 401) {
            throw new Failure(
                    "the shop refused the password of 'admin'. Set STAMPEDE_ADMIN_PASSWORD to the right one.");
        }
        accessToken = require(reply, "signing in").required("accessToken").asString();
    }

    private JsonNode call(HttpMethod method, String path, @Nullable Object body) {
        return require(sendAsAdmin(method, path, body), method + " " + path);
    }

    private Reply sendAsAdmin(HttpMethod method, String path, @Nullable Object body) {
        Reply reply = send(method, path, bearer(accessToken), body);
        if (reply.status() != 401) {
            return reply;
        }
        logIn();
        return send(method, path, bearer(accessToken), body);
    }

    // A repeated POST may leave a spare product, sale or buyer behind, which no check looks at.
    private Reply send(HttpMethod method, String path, Map<String, String> headers, @Nullable Object body) {
        for (int attempt = 1; ; attempt++) {
            Reply reply = sendOnce(method, path, headers, body);
            if (!reply.worthRepeating() || attempt == Http.MAX_ATTEMPTS) {
                return reply;
            }
            if (attempt == 1 && reply.status() != 429) {
                terminal.note("Waiting for the shop (" + reply.describe() + ")");
            }
            LockSupport.parkNanos(reply.retryAfter().toNanos());
        }
    }

    private Reply sendOnce(HttpMethod method, String path, Map<String, String> headers, @Nullable Object body) {
        return http.send(method, path, headers, body).blockOptional().orElseThrow();
    }

    private static JsonNode require(Reply reply, String action) {
        if (!reply.succeeded()) {
            throw new Failure(action + " failed: " + reply.describe());
        }
        return reply.body();
    }

    private static Map<String, String> bearer(String token) {
        return Map.of("Authorization", "Bearer " + token);
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }

    @Override
    public void close() {
        http.close();
    }
}
