package dev.stampede.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.e2e.shop.Answer;
import dev.stampede.e2e.shop.Client;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Shop;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Bad input gets a 4xx that names the cause, and changes nothing. */
class BadInputTest {

    private static final Shop shop = Shop.SHARED;
    private static final Sale sale = Sale.withStock(10, "limitPerBuyer", 10);
    private static final Client buyer = shop.newBuyer();
    private static final String RESTOCK = "/api/admin/sales/" + sale.id() + "/restock";

    @AfterEach
    void nothingChanged() {
        Answer audit = sale.settle();
        assertThat(List.of(audit.number("total"), audit.number("available"))).containsOnly(10);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"-1", "0", "1.5", "2147483648", "\"x\"", "1e99", "true", "\"\"", "[1]", "99999999999999999999"})
    void aBadQuantityIsNamed(String quantity) {
        String body = "{\"quantity\":" + quantity + "}";
        buyer.post(sale.purchases(), body).expectProblem(400, "invalid_request", "quantity");
        shop.admin().post(RESTOCK, body).expectProblem(400, "invalid_request", "quantity");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"quantity":        | not valid JSON
            quantity=1          | not valid JSON
            [1]                 | one JSON object
            {"quantity":1} {}   | one JSON object
            {"quantiy":2}       | quantiy is not a field
            {"quantity":1,"quantity":2} | Duplicate
            """)
    void aBrokenBodyIsNamed(String body, String cause) {
        buyer.post(sale.purchases(), body).expectProblem(400, "invalid_request", cause);
        shop.admin().post(RESTOCK, body).expectProblem(400, "invalid_request", cause);
    }

    @Test
    void aWaitThatIsNeitherTrueNorFalseIsNamed() {
        buyer.post(sale.purchases(), "{\"wait\":2}")
                .expectProblem(400, "invalid_request", "wait must be true or false");
    }

    @Test
    void aNumberInQuotesAndZeroForFalseAreUnderstood() {
        Sale other = Sale.withStock(2, "limitPerBuyer", 2);

        Answer ticket =
                buyer.post(other.purchases(), "{\"quantity\":\"2\",\"wait\":0}").expect(202);

        assertThat(ticket.number("quantity")).isEqualTo(2);
    }

    @Test
    void aUsernameThatShowsNothingCannotBeRegistered() {
        shop.anonymous()
                .post("/api/auth/register", Map.of("username", Character.toString(0x3164), "password", "a password"))
                .expectProblem(400, "invalid_request", "username must have a visible character");
    }

    @Test
    void aHugeBodyIsRefused() {
        String huge = "{\"quantity\":1" + " ".repeat(5_000_000) + "}";
        buyer.post(sale.purchases(), huge).expectProblem(413, "too_large", "65536");
        shop.admin().post(RESTOCK, huge).expectProblem(413, "too_large", "65536");
    }

    @Test
    void aBodyThatIsDeclaredHugeIsRefusedBeforeItComes() throws IOException {
        for (String path : List.of(sale.purchases(), "/api/cart/items")) {
            try (Socket socket = sendByHand(
                    "POST " + path + " HTTP/1.1", "Authorization: Bearer " + buyer.token(), "Content-Length: 65537")) {
                assertThat(socket.getInputStream().readNBytes(12))
                        .asString(UTF_8)
                        .isEqualTo("HTTP/1.1 413");
            }
        }
    }

    @Test
    void headersThatTheGatewayLetsInFitTheServices() {
        assertThat(IntStream.iterate(7900, size -> size <= 8200, size -> size + 20)
                        .map(size -> shop.anonymous()
                                .insist("GET", "/api/products", null, "X-Padding", "a".repeat(size))
                                .status()))
                .containsOnly(200, 431);
    }

    @Test
    void aMalformedIdempotencyKeyIsNamed() {
        sale.buy(buyer, "k".repeat(129), null).expectProblem(400, "invalid_request", "Idempotency-Key");
        sale.restock(1, "k".repeat(129)).expectProblem(400, "invalid_request", "Idempotency-Key");
    }

    @ParameterizedTest
    @ValueSource(strings = {"987654321", "abc", "-1", "1.0", "99999999999999999999", "%E8%8C%B6", "1%20OR%201=1"})
    void anUnknownOrMalformedIdIsNotFound(String id) {
        for (String path : List.of(
                "/api/sales/%s",
                "/api/sales/%s/tickets", "/api/orders/%s", "/api/products/%s", "/api/admin/sales/%s/audit")) {
            shop.admin().get(path.formatted(id)).expectProblem(404, "not_found", "id");
        }
        for (String path : List.of(
                "/api/sales/%s/purchases",
                "/api/orders/%s/cancel", "/api/admin/sales/%s/close", "/api/admin/sales/%s/restock")) {
            shop.admin().post(path.formatted(id), Map.of("quantity", 1)).expectProblem(404, "not_found", "id");
        }
        Sale.create(1, "productId", id).expectProblem(404, "not_found", "product");
    }

    @Test
    void aBadSaleIsNamed() {
        Sale.create(0).expectProblem(400, "invalid_request", "stock");
        Sale.create(1_000_001, "stockMode", "tokens").expectProblem(400, "invalid_request", "at most 1000000");
        Sale.create(1, "stockMode", "list").expectProblem(400, "invalid_request", "stockMode", "counter, tokens");
        Sale.create(1, "priceCents", 9.99).expectProblem(400, "invalid_request", "priceCents", "whole number");
        Sale.create(1, "priceCents", null).expectProblem(400, "invalid_request", "priceCents is required");
        Sale.create(1, "priceCents", 1L << 31).expectProblem(400, "invalid_request", "2147483647 cents at most");
        Sale.create(1, "priceCents", 1 << 30, "limitPerBuyer", 2)
                .expectProblem(400, "invalid_request", "a purchase of 2");
        Sale.create(1, "limitPerBuyer", 0).expectProblem(400, "invalid_request", "limitPerBuyer");
        Sale.create(1, "startsAt", "2030-01-01T10:00:00").expectProblem(400, "invalid_request", "startsAt", "offset");
        Sale.create(1, "startsAt", 1_900_000_000).expectProblem(400, "invalid_request", "startsAt", "offset");
        Sale.create(1, "startsAt", List.of()).expectProblem(400, "invalid_request", "startsAt");
        Sale.create(1, "endsAt", "2001-01-01T10:00:00Z").expectProblem(400, "invalid_request", "endsAt must be after");
        Sale.create(1, "endsAt", "9999-01-01T10:00:00Z").expectProblem(400, "invalid_request", "2200");
        sale.restock(Integer.MAX_VALUE, "too many").expectProblem(400, "invalid_request", "at most 10000000");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2100-01-01 08:00:00+08:00",
                " 2100-01-01t00:00z\n",
                "2100-01-01 08:00:00 +08:00",
                "2100-01-01T08:00:00.000+0800"
            })
    void aTimeAsPeopleWriteItMeansTheSame(String time) {
        assertThat(Sale.create(1, "endsAt", time).expect(201).text("endsAt")).isEqualTo("2100-01-01T00:00:00Z");
    }

    @ParameterizedTest
    @CsvSource({
        "limit=0,limit",
        "limit=201,limit",
        "limit=x,limit",
        "cursor=x,cursor",
        "status=lost,status",
        "saleId=x,saleId",
        "saleid=1,saleid is not a parameter"
    })
    void aBadListParameterIsNamed(String query, String name) {
        shop.admin().get("/api/admin/orders?" + query).expectProblem(400, "invalid_request", name);
    }

    @Test
    void aWrongMethodOrMediaTypeIsNamed() {
        shop.admin().insist("DELETE", RESTOCK, null).expectProblem(405, "invalid_request", "DELETE");
        buyer.get(sale.purchases()).expectProblem(405, "invalid_request", "POST");
        shop.admin()
                .post(RESTOCK, "{\"quantity\":1}", "Content-Type", "text/plain")
                .expectProblem(415, "invalid_request", "application/json");
        shop.admin().post(RESTOCK, null).expectProblem(400, "invalid_request", "body");
    }

    @ParameterizedTest
    @CsvSource({
        "/api/products?q=%D6%D0%CE%C4, 400",
        "/api/products?q=100%, 400",
        "/api/products?q=中, 400",
        "/api/sales/{id}, 400",
        "/api/sales/a%2Fb, 404",
        "/api/sales/%00, 404",
        "/api/sales/%ff, 404"
    })
    void aMalformedAddressIsAProblemLikeAnyOther(String address, int status) throws IOException {
        try (Socket socket = sendByHand("GET " + address + " HTTP/1.0")) {
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .contains("application/problem+json", "\"status\":" + status);
        }
    }

    @Test
    void theAnswerIsJsonWhateverTheCallerAccepts() {
        shop.admin()
                .post(
                        "/api/admin/sales/" + Sale.withStock(1).id() + "/restock",
                        Map.of("quantity", 1),
                        "Accept",
                        "text/plain")
                .expect(200);
    }

    /** For what an HTTP client refuses to send: a request's line and headers, and no body. */
    private Socket sendByHand(String... lines) throws IOException {
        var socket = new Socket(
                InetAddress.getLoopbackAddress(),
                URI.create(shop.gateway(0).url()).getPort());
        socket.getOutputStream().write((String.join("\r\n", lines) + "\r\nHost: shop\r\n\r\n").getBytes(UTF_8));
        return socket;
    }
}
