package dev.stampede.seckill;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.common.api.IdempotencyKey;
import dev.stampede.common.api.Ids;
import dev.stampede.common.api.Json;
import dev.stampede.common.catalog.ProductChange;
import dev.stampede.common.purchase.Purchase;
import dev.stampede.common.purchase.PurchaseResult;
import dev.stampede.common.purchase.Refusal;
import dev.stampede.seckill.stock.SaleKeys;
import dev.stampede.testkit.TestClient;
import dev.stampede.testkit.TestMySql;
import dev.stampede.testkit.TestRedis;
import dev.stampede.testkit.TestTokens;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What an admin does for a real drop: edits, sizes under one limit, and who may buy. */
class DropTest extends RunningSeckill {

    private static final String PAST = "2020-01-01T00:00:00Z";
    private static final String FUTURE = "2100-01-01T00:00:00Z";
    private static final String END = "2101-01-01T00:00:00Z";
    private static final AtomicLong lastBuyer = new AtomicLong();

    private final long alice = lastBuyer.incrementAndGet();
    private final long bob = lastBuyer.incrementAndGet();

    @Test
    void aRepeatedCreateMakesOneSaleEvenAtTheSameMoment() {
        TestClient admin = ADMIN.withHeader(IdempotencyKey.HEADER, "one sale");
        var answers = IntStream.range(0, 4)
                .mapToObj(_ -> admin.sendAsync("POST", "/api/admin/sales", fields("stock", 41)))
                .toList();

        assertThat(answers.stream()
                        .map(answer -> idOf(answer.join().expect(201)))
                        .distinct())
                .hasSize(1);
        assertThat(TestMySql.SHARED.query("seckill", "SELECT id FROM sales WHERE total = 41"))
                .hasSize(1);
        admin.post("/api/admin/sales", fields("stock", 42)).expectProblem(422, "key_reused", "");
    }

    @Test
    void anEditBeforeTheStartKeepsTheLineAndTheSeedAndTheDrawUsesTheNewTerms() {
        long sale = create("startsAt", FUTURE, "lineOpensAt", PAST, "stock", 5);
        String seedHash = show(sale).path("seedHash").asString();
        assertThat(List.of(join(sale, alice), join(sale, bob))).containsOnly("accepted");

        edit(sale, Map.of("inviteOnly", true)).expectProblem(409, "line_in_use", "who may buy");
        edit(sale, Map.of("accountsBefore", PAST)).expectProblem(409, "line_in_use", "who may buy");
        JsonNode edited = edit(sale, Map.of("priceCents", 70, "stock", 1, "stockMode", "tokens"))
                .expect(200)
                .json();

        assertThat(edited.path("seedHash").asString()).isEqualTo(seedHash);
        assertThat(Stream.of("priceCents", "total", "available", "waiting")
                        .map(field -> edited.path(field).asInt()))
                .containsExactly(70, 1, 1, 2);
        edit(sale, Map.of("startsAt", "2021-01-01T00:00:00Z")).expect(200);
        await().until(() -> show(sale).path("waiting").asInt() == 1);
        assertThat(show(sale).path("available").asInt()).isZero();
        assertThat(TestRedis.SHARED.commands().hget(new SaleKeys(sale).sale(), "terms"))
                .contains("\"priceCents\":70");
        assertThat(TestRedis.SHARED.commands().hexists("slots:{slots}:" + FUTURE, "" + sale))
                .isFalse();
    }

    @Test
    void afterTheStartOnlyTheEndMovesAndItMovesBothWays() {
        long sale = create();

        edit(sale, Map.of("priceCents", 1)).expectProblem(409, "already_started", "only endsAt");
        edit(sale, Map.of("endsAt", "2021-01-01T00:00:00Z")).expectProblem(400, "invalid_request", "close it");
        for (String end : List.of("2150-01-01T00:00:00Z", FUTURE)) {
            edit(sale, Map.of("endsAt", end, "priceCents", 50)).expect(200);
            assertThat(show(sale).path("endsAt").asString()).isEqualTo(end);
        }
        close(sale);
        edit(sale, Map.of("endsAt", END)).expectProblem(409, "ended", "");
    }

    @Test
    void aSaleThatStartsByRedissClockIsNotEditedWhateverMySqlSays() {
        long sale = create("startsAt", FUTURE);
        TestRedis.SHARED.commands().hset(new SaleKeys(sale).sale(), "startsAt", "0");

        edit(sale, Map.of("stock", 1)).expectProblem(409, "already_started", "");

        assertThat(show(sale).path("total").asInt()).isEqualTo(5);
    }

    @Test
    void whileOrderIsDownAnEditIsRefusedAndTheSaleStaysLoaded() {
        long sale = create("startsAt", FUTURE);
        ORDER.answer(503, "{}");
        try {
            edit(sale, Map.of("stock", 1)).expectProblem(503, "unavailable", "order");
            assertThat(show(sale).path("total").asInt()).isEqualTo(5);
        } finally {
            haveNoOrders();
        }
    }

    @Test
    void aComingSaleThatIsClosedDoesNotEndBeforeItStarts() {
        JsonNode closed = close(create("startsAt", FUTURE, "lineOpensAt", "2099-01-01T00:00:00Z"));

        assertThat(closed.path("state").asString()).isEqualTo("ended");
        assertThat(closed.path("startsAt")).isEqualTo(closed.path("endsAt"));
    }

    @Test
    void buyersWhoRaceForThreeSizesGetOneEach() {
        long first = create("stock", 100);
        List<Long> sizes = List.of(
                first,
                create("stock", 100, "sharesLimitWith", "" + first),
                create("stock", 100, "sharesLimitWith", "" + first));
        List<Long> buyers =
                Stream.generate(lastBuyer::incrementAndGet).limit(20).toList();

        var winners = buyers.stream()
                .flatMap(buyer -> sizes.stream().map(size -> Map.entry(buyer, size)))
                .gather(Gatherers.mapConcurrent(
                        12, wish -> buy(wish.getValue(), wish.getKey()).equals("accepted") ? wish.getKey() : 0))
                .filter(buyer -> buyer != 0);

        assertThat(winners).containsExactlyElementsOf(buyers);
        assertThat(show(first).path("siblingIds"))
                .extracting(JsonNode::asLong)
                .containsExactlyElementsOf(sizes.subList(1, 3));
        ADMIN.post("/api/admin/sales", fields("sharesLimitWith", "" + first, "limitPerBuyer", 2))
                .expectProblem(400, "invalid_request", "limitPerBuyer must be 1");
    }

    @Test
    void aSizeSellsNothingWhileItCannotSeeItsSibling() {
        long first = create();
        long second = create("sharesLimitWith", "" + first);
        assertThat(buy(first, alice)).isEqualTo("accepted");
        ORDER.freeze();
        try {
            TestRedis.SHARED.commands().hdel(new SaleKeys(first).sale(), "row");
            assertThat(buy(second, alice)).isEqualTo("loading");
        } finally {
            ORDER.resume();
        }

        SERVICE.post(Refusal.MISSING_SALE_PATH, second).expect(200);

        await().until(() -> buy(second, bob).equals("accepted"));
    }

    @Test
    void aPlaceInLineUsesUpTheSharedLimitUntilItsSaleEnds() {
        long first = create("startsAt", FUTURE, "lineOpensAt", PAST, "limitPerBuyer", 2);
        long second = create("startsAt", FUTURE, "lineOpensAt", PAST, "sharesLimitWith", "" + first);
        edit(second, Map.of("limitPerBuyer", 1)).expect(200);
        assertThat(show(first).path("limitPerBuyer").asInt()).isEqualTo(1);
        await().until(() -> join(first, alice).equals("accepted"));

        assertThat(join(second, alice)).isEqualTo("limit_reached");
        edit(first, Map.of("limitPerBuyer", 2)).expect(200);
        edit(first, Map.of("limitPerBuyer", 1)).expectProblem(409, "line_in_use", "");

        long third = create("stock", 1);
        long fourth = create("sharesLimitWith", "" + third);
        assertThat(List.of(buy(third, bob), join(third, alice), buy(fourth, alice)))
                .containsExactly("accepted", "accepted", "limit_reached");
        close(third);
        assertThat(List.of(buy(fourth, alice), buy(fourth, bob))).containsExactly("accepted", "limit_reached");
    }

    @Test
    void aCodeLetsOneAccountIntoEverySiblingAlsoAfterRedisHasLostIt() {
        long sale = create("inviteOnly", true, "limitPerBuyer", 3);
        JsonNode codes = ADMIN.post("/api/admin/sales/" + sale + "/invitations", Map.of("count", 2))
                .expect(201)
                .json()
                .path("codes");
        String code = codes.path(0).asString();
        assertThat(List.of(buy(sale, alice), join(sale, alice))).containsOnly("not_invited");

        use(sale, alice, " " + code.toLowerCase(Locale.ROOT).replace('-', ' ') + "\n")
                .expect(204);
        use(sale, alice, code).expect(204);
        use(sale, bob, code).expectProblem(409, "code_used", "");
        long sibling = create("sharesLimitWith", "" + sale);

        assertThat(List.of(buy(sale, alice), buy(sibling, alice), buy(sibling, bob)))
                .containsExactly("accepted", "accepted", "not_invited");
        TestRedis.SHARED.commands().del(new SaleKeys(sale).sale(), new SaleKeys(sale).invited());
        await().until(() -> VISITOR.get("/api/sales/" + sale).response().statusCode() == 200
                && buy(sale, alice).equals("accepted"));

        // Alice needs no second code, so it stays good.
        use(sale, alice, codes.path(1).asString()).expect(204);
        use(sibling, bob, codes.path(1).asString()).expect(204);
        assertThat(buy(sale, bob)).isEqualTo("accepted");
    }

    @Test
    void anAccountCanGuessTenCodesAMinuteAndLocksOutNoOther() {
        long sale = create("inviteOnly", true);
        IntStream.range(0, 10)
                .forEach(guess -> use(sale, alice, "guess " + guess).expectProblem(404, "unknown_code", ""));

        use(sale, alice, "one more").expectProblem(429, "rate_limited", "codes");
        use(sale, bob, "one more").expect(404);
    }

    @Test
    void anAccountMustBeOlderThanTheCutOffToTheMillisecond() {
        long sale = create("accountsBefore", "1970-01-01T00:00:10.500Z", "limitPerBuyer", 5);

        assertThat(Stream.of("{\"registered_at\": 10.499}", "{}", "{\"registered_at\": 10.5}")
                        .map(claims -> decide(sale, alice, false, claims)))
                .containsExactly("accepted", "accepted", "account_too_new");
    }

    @Test
    void anEmptyTextRemovesAnOptionalTime() {
        long sale = create("startsAt", FUTURE, "accountsBefore", PAST, "lineOpensAt", PAST);

        assertThat(edit(sale, Map.of("accountsBefore", "")).expect(200).json().propertyNames())
                .contains("lineOpensAt")
                .doesNotContain("accountsBefore");
    }

    @Test
    void aNewNameReachesTheSaleAndItsNextOrders() {
        long sale = create("productId", "77");
        assertThat(buy(sale, alice)).isEqualTo("accepted");
        nameEveryProduct("Green tea");

        SERVICE.post(ProductChange.PATH, List.of(new ProductChange(1, 77, null)))
                .expect(204);

        assertThat(show(sale).path("name").asString()).isEqualTo("Green tea");
        assertThat(TestRedis.SHARED.commands().hget(new SaleKeys(sale).sale(), "terms"))
                .contains("Green tea");
        JsonNode listed =
                ADMIN.get("/api/admin/sales?limit=1").expect(200).json().at("/items/0");
        assertThat(List.of(listed.path("sold").asInt(), listed.path("available").asInt()))
                .containsExactly(1, 4);
    }

    private static Map<String, Object> fields(Object... more) {
        var fields = new TreeMap<String, Object>(
                Map.of("productId", "1", "priceCents", 50, "stock", 5, "startsAt", PAST, "endsAt", END));
        for (int i = 0; i < more.length; i += 2) {
            fields.put((String) more[i], more[i + 1]);
        }
        return fields;
    }

    private static long create(Object... more) {
        return idOf(ADMIN.post("/api/admin/sales", fields(more)).expect(201));
    }

    private static long idOf(TestClient.Answer answer) {
        return answer.json().path("id").asLong();
    }

    private static JsonNode show(long sale) {
        return VISITOR.get("/api/sales/" + sale).expect(200).json();
    }

    private static TestClient.Answer edit(long sale, Map<String, Object> fields) {
        return ADMIN.send("PATCH", "/api/admin/sales/" + sale, fields);
    }

    private static JsonNode close(long sale) {
        return ADMIN.post("/api/admin/sales/" + sale + "/close", "").expect(200).json();
    }

    private static TestClient.Answer use(long sale, long buyer, String code) {
        return VISITOR.withToken(TestTokens.buyer(buyer))
                .post("/api/sales/" + sale + "/invitation", Map.of("code", code));
    }

    private static String buy(long sale, long buyer) {
        return decide(sale, buyer, false, "{}");
    }

    private static String join(long sale, long buyer) {
        return decide(sale, buyer, true, "{}");
    }

    /** As the gateway asks. Returns "accepted" or the refusal's code. */
    private static String decide(long sale, long buyer, boolean wait, String claims) {
        String id = Ids.newTimeId();
        var purchase = new Purchase(
                id, sale, buyer, id, 1, wait, null, Base64.getUrlEncoder().encodeToString(claims.getBytes(UTF_8)));
        String reply = SERVICE.post(Purchase.PATH, List.of(purchase))
                .expect(200)
                .response()
                .body();
        return Result.of(Json.read(reply, PurchaseResult.Batch.class).byId().get(id))
                .code();
    }
}
