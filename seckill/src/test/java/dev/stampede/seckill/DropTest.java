package dev.stampede.seckill;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.common.api.IdempotencyKey;
import dev.stampede.common.api.Ids;
import dev.stampede.common.api.Json;
import dev.stampede.contracts.catalog.ProductRename;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import dev.stampede.contracts.stream.Partitions;
import dev.stampede.seckill.stock.SaleKeys;
import dev.stampede.testkit.StubService;
import dev.stampede.testkit.TestClient;
import dev.stampede.testkit.TestMySql;
import dev.stampede.testkit.TestRedis;
import dev.stampede.testkit.TestTokens;
import java.time.Duration;
import java.time.Instant;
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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** What an admin does for a real drop: edits, sizes under one limit, and who may buy. */
class DropTest extends RunningSeckill {

    private static final String PAST = "2020-01-01T00:00:00Z";
    private static final String FUTURE = "2100-01-01T00:00:00Z";
    private static final String END = "2101-01-01T00:00:00Z";
    private static final Duration KEPT = Duration.ofHours(1);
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
    void aBetterEditKeepsTheLineAndTheSeedAndTheDrawUsesTheNewTerms() {
        long sale = create("startsAt", FUTURE, "lineOpensAt", PAST, "stock", 1);
        String seedHash = show(sale).path("seedHash").asString();
        assertThat(List.of(join(sale, alice), join(sale, bob))).containsOnly("accepted");

        var better = Map.<String, Object>of(
                "priceCents",
                30,
                "stock",
                2,
                "stockMode",
                "tokens",
                "limitPerBuyer",
                2,
                "payWithinSeconds",
                600,
                "lineOpensAt",
                "2019-01-01T00:00:00Z",
                "endsAt",
                "2102-01-01T00:00:00Z",
                "productId",
                "1",
                "startsAt",
                FUTURE);
        JsonNode edited = edit(sale, better).expect(200).json();

        assertThat(edited.path("seedHash").asString()).isEqualTo(seedHash);
        assertThat(Stream.of("priceCents", "total", "available", "waiting")
                        .map(field -> edited.path(field).asInt()))
                .containsExactly(30, 2, 2, 2);
        startNow(sale);
        await().until(() -> show(sale).path("waiting").asInt() == 0);
        assertThat(show(sale).path("available").asInt()).isZero();
        assertThat(TestRedis.SHARED.commands().hget(new SaleKeys(sale).sale(), "terms"))
                .contains("\"priceCents\":30");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            productId        | "2"
            priceCents       | 51
            stock            | 4
            startsAt         | "2099-01-01T00:00:00Z"
            startsAt         | "2100-02-01T00:00:00Z"
            endsAt           | "2100-02-01T00:00:00Z"
            limitPerBuyer    | 1
            payWithinSeconds | 299
            lineOpensAt      | "2099-01-01T00:00:00Z"
            lineOpensAt      | ""
            inviteOnly       | true
            accountsBefore   | "2019-01-01T00:00:00Z"
            accountsBefore   | ""
            """)
    void aWorseEditIsRefusedWhileSomebodyWaitsAndAllowedOnceTheyHaveLeft(String field, String json) {
        long sale = create("startsAt", FUTURE, "lineOpensAt", PAST, "limitPerBuyer", 2, "accountsBefore", PAST);
        Map<String, Object> worse = Map.of(field, Json.read(json, Object.class));
        assertThat(join(sale, alice)).isEqualTo("accepted");
        String before = TestRedis.SHARED.commands().hget(new SaleKeys(sale).sale(), "row");

        edit(sale, worse).expectProblem(409, "line_in_use", field + " cannot");

        assertThat(TestRedis.SHARED.commands().hget(new SaleKeys(sale).sale(), "row"))
                .isEqualTo(before);
        String ticket = ticketOf(sale, alice).path("id").asString();
        VISITOR.withToken(TestTokens.buyer(alice))
                .send("DELETE", "/api/sales/" + sale + "/tickets/" + ticket, "")
                .expect(204);
        edit(sale, worse).expect(200);
    }

    @Test
    void aBuyerWhoJoinsDuringAWorseEditStopsIt() {
        long sale = create("startsAt", FUTURE, "lineOpensAt", PAST);
        // The edit asks order after it has first seen the line empty.
        ORDER.answer(request -> {
            if (!request.uri().contains("/units-held")) {
                return new StubService.Response(503, "{}");
            }
            haveNoOrders();
            return new StubService.Response(join(sale, alice).equals("accepted") ? 200 : 500, "{}");
        });

        edit(sale, Map.of("priceCents", 99_900)).expectProblem(409, "line_in_use", "priceCents");

        await().until(() -> TestRedis.SHARED.commands().hexists(new SaleKeys(sale).sale(), "row"));
        assertThat(Stream.of("priceCents", "waiting")
                        .map(field -> show(sale).path(field).asInt()))
                .containsExactly(50, 1);
    }

    @Test
    void afterTheStartTheEndMovesOnlyLaterWhileSomebodyWaits() {
        long sale = create("stock", 1);
        assertThat(buy(sale, alice)).isEqualTo("accepted");
        edit(sale, Map.of("endsAt", "2100-06-01T00:00:00Z")).expect(200);
        assertThat(join(sale, bob)).isEqualTo("accepted");

        edit(sale, Map.of("endsAt", FUTURE)).expectProblem(409, "line_in_use", "endsAt");
        edit(sale, Map.of("endsAt", END)).expect(200);
    }

    @Test
    void aSaleShowsItsSiblingsUntilTheyEndAndWhetherTheyAreSoldOut() {
        long first = create("stock", 1);
        assertThat(show(first).has("siblings")).isFalse();
        long second = create("stock", 1, "sharesLimitWith", "" + first);
        assertThat(show(first).at("/siblings/0/id").asLong()).isEqualTo(second);
        assertThat(show(first).at("/siblings/0/soldOut").booleanValue()).isFalse();

        assertThat(buy(second, alice)).isEqualTo("accepted");
        assertThat(show(first).at("/siblings/0/soldOut").booleanValue()).isTrue();

        close(second);
        assertThat(show(first).has("siblings")).isFalse();
    }

    @Test
    void aSiblingsLineHoldsOnlyTheLimit() {
        long first = create("startsAt", FUTURE, "lineOpensAt", PAST, "limitPerBuyer", 2);
        long second = create("startsAt", FUTURE, "sharesLimitWith", "" + first);
        assertThat(join(first, alice)).isEqualTo("accepted");

        edit(second, Map.of("limitPerBuyer", 1)).expectProblem(409, "line_in_use", "limitPerBuyer");
        edit(second, Map.of("limitPerBuyer", 3, "priceCents", 70)).expect(200);
    }

    @Test
    void aSaleWhoseStartMovesLeavesItsSlot() {
        long sale = create("startsAt", FUTURE);

        edit(sale, Map.of("startsAt", PAST)).expect(200);

        assertThat(TestRedis.SHARED.commands().hexists("slots:{slots}:" + FUTURE, "" + sale))
                .isFalse();
    }

    @Test
    void blockingEndsAPlaceInEveryLineAndUnblockingDoesNotBringItBack() {
        long coming = create("startsAt", FUTURE, "lineOpensAt", PAST);
        long soldOut = create("stock", 1);
        assertThat(List.of(buy(soldOut, bob), join(soldOut, alice), join(coming, alice), join(coming, bob)))
                .containsOnly("accepted");

        blockOnly(alice);

        await().until(() -> statusOf(coming, alice).equals("left")
                && statusOf(soldOut, alice).equals("left"));
        assertThat(join(coming, alice)).isEqualTo("blocked");
        blockOnly();
        await().until(() -> join(coming, alice).equals("accepted"));
        assertThat(List.of(statusOf(soldOut, alice), statusOf(coming, bob))).containsExactly("left", "waiting");
    }

    @Test
    void aBlockWhileSeckillIsDownHoldsForADrawThatIsDueAtItsReturn() {
        long due = create("startsAt", FUTURE, "lineOpensAt", PAST);
        long later = create("startsAt", FUTURE, "lineOpensAt", PAST);
        assertThat(List.of(join(due, alice), join(due, bob), join(later, alice)))
                .containsOnly("accepted");

        restartAfter(() -> {
            blockOnly(alice);
            startNow(due);
        });

        await().until(() ->
                statusOf(due, bob).equals("reserved") && statusOf(later, alice).equals("left"));
        assertThat(statusOf(due, alice)).isEqualTo("left");
    }

    @Test
    void anEndedSizeStaysInRedisUntilAnHourAfterTheLastSiblingEnds() {
        long ended = create();
        long open = create("sharesLimitWith", "" + ended);

        close(ended);
        assertThat(expiryOf(ended)).isEqualTo(Instant.parse(END).plus(KEPT));

        edit(open, Map.of("endsAt", FUTURE)).expect(200);
        assertThat(expiryOf(ended)).isEqualTo(Instant.parse(FUTURE).plus(KEPT));

        long added = create("sharesLimitWith", "" + ended);
        assertThat(expiryOf(ended)).isEqualTo(Instant.parse(END).plus(KEPT));

        TestRedis.SHARED.commands().del(new SaleKeys(ended).sale());
        SERVICE.get("/internal/missing-sales/" + open).expect(200);
        await().until(() -> expiryOf(ended).equals(Instant.parse(END).plus(KEPT)));

        close(open);
        close(added);
        assertThat(List.of(ended, open, added))
                .allSatisfy(sale -> assertThat(expiryOf(sale))
                        .isBetween(Instant.now(), Instant.now().plus(KEPT.multipliedBy(2))));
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

        SERVICE.get("/internal/missing-sales/" + second).expect(200);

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

        rename(1, 77, "Green tea");

        assertThat(show(sale).path("name").asString()).isEqualTo("Green tea");
        assertThat(TestRedis.SHARED.commands().hget(new SaleKeys(sale).sale(), "terms"))
                .contains("Green tea");
        JsonNode listed =
                ADMIN.get("/api/admin/sales?limit=1").expect(200).json().at("/items/0");
        assertThat(List.of(listed.path("sold").asInt(), listed.path("available").asInt()))
                .containsExactly(1, 4);
    }

    @Test
    void aSaleKeepsItsNameWhileSomebodyWaitsForIt() {
        long sale = create("productId", "78", "startsAt", FUTURE, "lineOpensAt", PAST);
        String name = show(sale).path("name").asString();
        assertThat(join(sale, alice)).isEqualTo("accepted");

        rename(1, 78, "Another size");

        assertThat(show(sale).path("name").asString()).isEqualTo(name);
    }

    @Test
    void aRenameThatComesLateOrTwiceChangesNothingAndAsksTheCatalogNothing() {
        long sale = create("productId", "79");
        CATALOG.reset();

        rename(8, 79, "Tea");
        rename(9, 79, "TEA");
        rename(8, 79, "Tea");
        rename(7, 79, "Coffee");

        assertThat(show(sale).path("name").asString()).isEqualTo("TEA");
        assertThat(CATALOG.requests()).isEmpty();
    }

    private static void rename(long number, long productId, String name) {
        SERVICE.post("/internal/product-renames", List.of(new ProductRename(number, productId, name)))
                .expect(204);
    }

    private static Map<String, Object> fields(Object... more) {
        var fields = new TreeMap<String, Object>(
                Map.of("productId", "1", "priceCents", 50, "stock", 5, "startsAt", PAST, "endsAt", END));
        for (int i = 0; i < more.length; i += 2) {
            fields.put((String) more[i], more[i + 1]);
        }
        return fields;
    }

    @Test
    void siblingsAreEditedAndClosedTogetherOrNotAtAll() {
        String start = "2099-01-01T00:00:00Z";
        long first = create("startsAt", start, "lineOpensAt", PAST);
        long second = create("startsAt", start, "lineOpensAt", PAST, "sharesLimitWith", "" + first, "productId", "2");
        String all = "/api/admin/sales/" + first + "?siblings=true";

        ADMIN.send("PATCH", all, Map.of("priceCents", 40)).expect(200);
        ADMIN.send("PATCH", all, Map.of("productId", "3")).expectProblem(400, "invalid_request", "one sale at a time");
        assertThat(join(second, 9001)).isEqualTo("accepted");
        ADMIN.send("PATCH", all, Map.of("priceCents", 60)).expectProblem(409, "line_in_use", "priceCents");
        assertThat(Stream.of(first, second)
                        .map(id -> show(id).path("priceCents").asInt()))
                .containsOnly(40);

        ADMIN.post("/api/admin/sales/" + second + "/close?siblings=true", "").expect(200);
        assertThat(Stream.of(first, second).map(id -> show(id).path("state").asString()))
                .containsOnly("ended");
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

    /** As if the start had come. */
    private static void startNow(long sale) {
        TestRedis.SHARED.commands().hset(new SaleKeys(sale).sale(), "startsAt", "0");
        TestRedis.SHARED.commands().zadd(SaleKeys.dueLines(Partitions.of(sale)), 0, "" + sale);
    }

    private static Instant expiryOf(long sale) {
        return Instant.ofEpochMilli(TestRedis.SHARED.commands().pexpiretime(new SaleKeys(sale).sale()));
    }

    /** The buyer's latest. */
    private static JsonNode ticketOf(long sale, long buyer) {
        return VISITOR.withToken(TestTokens.buyer(buyer))
                .get("/api/sales/" + sale + "/tickets")
                .expect(200)
                .json()
                .at("/items/0");
    }

    private static String statusOf(long sale, long buyer) {
        return ticketOf(sale, buyer).path("status").asString();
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
