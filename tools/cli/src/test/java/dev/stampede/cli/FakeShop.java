package dev.stampede.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.stampede.cli.targets.Audit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Just enough of a shop on loopback, one request at a time. Its fields make it misbehave. */
final class FakeShop implements AutoCloseable {
    record Answer(int status, Object body, int retryAfter) {
        static final Answer HANG_UP = problem(0, "never sent");

        static Answer ok(Object body) {
            return new Answer(200, body, 0);
        }

        static Answer problem(int status, String code) {
            return new Answer(status, Map.of("code", code, "detail", "on purpose"), 0);
        }
    }

    /** A body that is sent as it is, and not as JSON. */
    record Page(String html) {}

    record Attempt(String buyerId, String key, Instant at) {}

    record Row(String id, String saleId, String buyerId, Instant createdAt, Instant payBy) {}

    private static final int PAGE = 3;

    final List<Attempt> attempts = new ArrayList<>();
    final List<Row> rows = new ArrayList<>();
    final List<String> openSales = new ArrayList<>();
    final FakePayments payments = new FakePayments(this::now);
    final FakeLine line = new FakeLine(this);
    volatile String password = "stampede-demo";
    volatile String adminToken = "admin";
    volatile String signature = "first-key";
    volatile boolean demoMode = true;
    volatile boolean auditOk = true;
    volatile boolean closedByAdmin;
    volatile Duration tokenLife = Duration.ofDays(1);
    volatile Duration clockAhead = Duration.ZERO;
    /** Sees each purchase's answer after it has taken effect, and may replace it. */
    volatile UnaryOperator<Answer> afterPurchase = answer -> answer;

    /** Of every sale. Raising it is a restock. */
    int stock;

    int buyersMade;
    int auditsUntilStored;
    int fullAudits;
    int unitsOversold;
    int unitsHiddenFromAudit;
    int unitsGone;
    Duration payWithin = Duration.ZERO;
    Duration storingTakes = Duration.ZERO;

    private final HttpServer server;
    private final Map<String, Row> rowsByKey = new HashMap<>();
    private int lastId;

    FakeShop() {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        try {
            server = HttpServer.create(
                    new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0, "/", this::serve);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private synchronized void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            Answer answer = route(exchange, JsonMapper.shared().readTree(exchange.getRequestBody()));
            if (!answer.equals(Answer.HANG_UP)) {
                byte[] body = answer.body() instanceof Page(String html)
                        ? html.getBytes(UTF_8)
                        : JsonMapper.shared().writeValueAsBytes(answer.body());
                exchange.getResponseHeaders().add("Retry-After", String.valueOf(answer.retryAfter()));
                exchange.sendResponseHeaders(answer.status(), body.length);
                exchange.getResponseBody().write(body);
            }
        }
    }

    private Answer route(HttpExchange exchange, JsonNode body) {
        String path = exchange.getRequestURI().getPath();
        String id = path.replaceAll("\\D", "");
        String token = String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"))
                .replace("Bearer ", "");
        if (path.startsWith("/api/admin") && !token.equals(adminToken)) {
            return Answer.problem(401, "unauthenticated");
        }
        return switch (path.replaceAll("\\d+", "{id}")) {
            case "/api/auth/login" ->
                body.path("password").asString().equals(password)
                        ? Answer.ok(Map.of("accessToken", adminToken))
                        : Answer.problem(401, "unauthenticated");
            case "/api/auth/me" ->
                token.endsWith("." + signature) ? Answer.ok(Map.of()) : Answer.problem(401, "unauthenticated");
            case "/api/admin/test-buyers" -> testBuyers(body.path("count").asInt());
            case "/api/admin/products" -> Answer.ok(Map.of("id", nextId()));
            case "/api/sales" -> listSales();
            case "/api/admin/usage" ->
                Answer.ok(Map.of(
                        "items",
                        List.of(Map.of("name", "mysql", "cores", 7), Map.of("name", "gateway", "cores", 0.1))));
            case "/api/sales/{id}" ->
                closedByAdmin
                        ? Answer.ok(Map.of("state", "ended"))
                        : id.equals(line.saleId) ? line.sale() : FakeLine.saleWithoutLine(id);
            case "/api/admin/sales/{id}/draw" -> line.draw(id);
            case "/api/admin/sales" -> openSale(body);
            case "/api/admin/orders/test-sales/{id}" -> Answer.ok(Map.of());
            case "/api/admin/sales/{id}/close" -> Answer.ok(openSales.remove(id));
            case "/api/admin/sales/{id}/audit" ->
                audit(id, exchange.getRequestURI().getQuery() == null);
            case "/api/admin/orders" -> orders(exchange.getRequestURI().getQuery());
            case "/api/sales/{id}/purchases" ->
                afterPurchase.apply(
                        purchase(id, token, exchange.getRequestHeaders().getFirst("Idempotency-Key"), body));
            case "/api/orders/{id}/payment" ->
                rows.stream()
                        .filter(row -> row.id().equals(id) && row.buyerId().equals(buyerOf(token)))
                        .findAny()
                        .map(payments::start)
                        .orElse(Answer.problem(404, "not_found"));
            case "/sandbox/pay" -> payments.scan(body.path("codeUrl").asString());
            case "/sandbox/transactions/{id}" -> payments.transaction(id);
            default -> Answer.problem(404, "not_found");
        };
    }

    private Answer testBuyers(int count) {
        return demoMode
                ? Answer.ok(Map.of(
                        "tokens", Stream.generate(this::newToken).limit(count).toList()))
                : Answer.problem(404, "not_found");
    }

    private String newToken() {
        var claims =
                Map.of("sub", "b" + ++buyersMade, "exp", now().plus(tokenLife).getEpochSecond());
        String payload =
                Base64.getUrlEncoder().encodeToString(JsonMapper.shared().writeValueAsBytes(claims));
        return "header." + payload + "." + signature;
    }

    private Answer listSales() {
        var sales = openSales.stream().map(id -> Map.of("id", id)).toList();
        return Answer.ok(Map.of("serverTime", now(), "slots", List.of(Map.of("sales", sales))));
    }

    private Answer openSale(JsonNode sale) {
        stock = sale.path("stock").asInt();
        payWithin = Duration.ofSeconds(sale.path("payWithinSeconds").asInt());
        openSales.add(nextId());
        return sale.has("lineOpensAt")
                ? line.open(
                        openSales.getLast(),
                        stock,
                        Instant.parse(sale.path("startsAt").asString()))
                : Answer.ok(Map.of("id", openSales.getLast()));
    }

    private static String buyerOf(String token) {
        String claims = new String(Base64.getUrlDecoder().decode(token.split("\\.", -1)[1]), UTF_8);
        return JsonMapper.shared().readTree(claims).path("sub").asString();
    }

    private Answer purchase(String saleId, String token, String key, JsonNode body) {
        String buyerId = buyerOf(token);
        attempts.add(new Attempt(buyerId, key, Instant.now()));
        if (saleId.equals(line.saleId)) {
            return body.path("wait").asBoolean(false) ? line.join(buyerId) : Answer.problem(409, "not_started");
        }
        if (!rowsByKey.containsKey(key)) {
            if (count(saleId, "unpaid") + count(saleId, "paid") >= stock + unitsOversold) {
                var tickets = rows.stream()
                        .filter(row ->
                                row.saleId().equals(saleId) && row.buyerId().equals(buyerId))
                        .map(row -> Map.of("id", row.id(), "status", "ordered"))
                        .toList();
                return new Answer(409, Map.of("code", "sold_out", "tickets", tickets), 0);
            }
            store(key, new Row(nextId(), saleId, buyerId, now().plus(storingTakes), now().plus(payWithin)));
        }
        return new Answer(202, Map.of("id", rowsByKey.get(key).id()), 0);
    }

    void store(String key, Row row) {
        rows.add(row);
        rowsByKey.put(key, row);
    }

    private long count(String saleId, String status) {
        return rowsByKey.values().stream()
                .filter(row ->
                        row.saleId().equals(saleId) && payments.status(row).equals(status))
                .count();
    }

    private Answer audit(String saleId, boolean withProvider) {
        long queued = --auditsUntilStored < 0 ? 0 : stock;
        long unpaid = count(saleId, "unpaid");
        long paid = count(saleId, "paid");
        long available = stock - unpaid - paid - unitsGone - unitsHiddenFromAudit;
        long started = payments.started(saleId);
        long checked = withProvider ? Math.min(started, payments.checkedPerAudit) : 0;
        var problems = auditOk ? List.<String>of() : List.of("a unit is missing");
        fullAudits += withProvider ? 1 : 0;
        // A minute passes with each audit, so that no test waits for an order to expire.
        letPass(Duration.ofMinutes(1));
        return Answer.ok(new Audit(
                "",
                auditOk,
                true,
                stock,
                available,
                queued,
                unpaid,
                paid,
                unitsGone,
                line.waiting(saleId),
                started,
                checked,
                problems));
    }

    private Answer orders(String query) {
        String saleId = query.replaceAll(".*saleId=(\\d+).*", "$1");
        int from = query.contains("cursor=") ? Integer.parseInt(query.replaceAll(".*cursor=", "")) : 0;
        var page = rows.stream()
                .filter(row -> auditsUntilStored < 0 && row.saleId().equals(saleId))
                .filter(row -> !query.contains("status=") || query.contains("status=" + payments.status(row)))
                .skip(from)
                .limit(PAGE)
                .map(this::order)
                .toList();
        return Answer.ok(
                page.size() < PAGE ? Map.of("items", page) : Map.of("items", page, "next", "" + (from + PAGE)));
    }

    private Map<String, Object> order(Row row) {
        return Map.of(
                "id",
                row.id(),
                "saleId",
                row.saleId(),
                "buyerId",
                row.buyerId(),
                "items",
                List.of(Map.of("quantity", 1)),
                "totalCents",
                FakePayments.PRICE_CENTS,
                "status",
                payments.status(row),
                "createdAt",
                row.createdAt(),
                "payBy",
                row.payBy());
    }

    synchronized void letPass(Duration time) {
        clockAhead = clockAhead.plus(time);
    }

    String nextId() {
        return String.valueOf(++lastId);
    }

    Instant now() {
        return Instant.now().plus(clockAhead);
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
