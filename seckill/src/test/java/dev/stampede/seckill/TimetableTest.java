package dev.stampede.seckill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.testkit.TestMySql;
import dev.stampede.testkit.TestRedis;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The list of sales. */
class TimetableTest extends RunningSeckill {

    /** In the order of the timetable. */
    private static final List<String> saleIds = new ArrayList<>();

    @BeforeAll
    static void makeTwelveSales() {
        IntStream.range(0, 9).forEach(_ -> saleIds.add(create("2100-01-01T00:00:00Z")));
        IntStream.range(0, 3).forEach(i -> saleIds.add(i, create("2020-01-01T00:00:00Z")));
        await().until(() -> idsIn(VISITOR.get("/api/sales").json()).size() == saleIds.size());
    }

    @Test
    void withoutParametersItHasEverySaleAsThatSalesOwnPageDoes() {
        JsonNode timetable = VISITOR.get("/api/sales").expect(200).json();

        assertThat(timetable.propertyNames()).containsExactly("serverTime", "slots");
        assertThat(timetable.path("slots"))
                .extracting(slot -> slot.path("startsAt").asString())
                .containsExactly("2020-01-01T00:00:00Z", "2100-01-01T00:00:00Z");
        assertThat(idsIn(timetable)).isEqualTo(saleIds);
        for (JsonNode listed : salesIn(timetable)) {
            JsonNode own =
                    VISITOR.get("/api/sales/" + listed.path("id").asString()).json();
            assertThat(withoutTime(listed)).isEqualTo(withoutTime(own));
        }
    }

    @Test
    void itsTimeIsNeverOlderThanTheRequest() {
        for (int i = 0; i < 10; i++) {
            Instant before = timeOf("/api/sales/" + saleIds.getFirst());
            assertThat(timeOf("/api/sales")).isAfterOrEqualTo(before);
        }
    }

    @Test
    void pagesTogetherHaveEverySaleOnce() {
        JsonNode first = VISITOR.get("/api/sales?limit=6").expect(200).json();
        JsonNode last = VISITOR.get(
                        "/api/sales?limit=6&cursor=" + first.path("next").asString())
                .expect(200)
                .json();

        assertThat(idsIn(first)).isEqualTo(saleIds.subList(0, 6));
        assertThat(idsIn(last)).isEqualTo(saleIds.subList(6, 12));
        assertThat(last.has("next")).isFalse();
        VISITOR.get("/api/sales?cursor=7").expectProblem(400, "invalid_request", "cursor");
    }

    @Test
    void itIsCompressedOnlyForThoseWhoAccept() throws Exception {
        var request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + VISITOR.port() + "/api/sales"))
                .header("Accept-Encoding", "br, gzip;q=0.5");
        try (var http = HttpClient.newHttpClient()) {
            HttpResponse<InputStream> reply = http.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
            assertThat(reply.headers().firstValue("Content-Encoding")).contains("gzip");
            assertThat(idsIn(JsonMapper.shared().readTree(new GZIPInputStream(reply.body()))))
                    .isEqualTo(saleIds);
        }
        assertThat(VISITOR.withHeader("Accept-Encoding", "gzip;q=0")
                        .get("/api/sales")
                        .header("Content-Encoding"))
                .isEmpty();
    }

    @Test
    void theApiDescriptionStillHasItsFields() {
        JsonNode api = VISITOR.get("/v3/api-docs").expect(200).json();

        assertThat(api.at("/paths/~1api~1sales/get/responses/200/content/application~1json/schema/$ref")
                        .asString())
                .endsWith("/Timetable");
        assertThat(api.at("/components/schemas/Timetable/properties").propertyNames())
                .contains("serverTime", "slots");
    }

    /** As after a crash between the commit and Redis. */
    @Test
    void aChangeThatOnlyMySqlHasReachesIt() {
        TestMySql.SHARED.query("seckill", "UPDATE sales SET total = 77 WHERE id = ?", saleIds.getFirst());

        await().until(() -> salesIn(VISITOR.get("/api/sales").json())
                        .getFirst()
                        .path("available")
                        .asInt()
                == 77);
    }

    @Test
    void slotsThatRedisHasLostAreRestored() {
        var redis = TestRedis.SHARED.commands();
        redis.del(redis.keys("slots:*").toArray(String[]::new));

        await().until(() -> redis.hlen("slots:{slots}:2100-01-01T00:00:00Z") == 9);
        await().until(() -> idsIn(VISITOR.get("/api/sales").json()).equals(saleIds));
    }

    @Test
    void aSaleInTwoSlotsIsListedOnceAndLeavesTheWrongOne() {
        var redis = TestRedis.SHARED.commands();
        String start = "2100-06-01T00:00:00Z";
        redis.hset("slots:{slots}:" + start, saleIds.getLast(), "any revision");
        redis.zadd("slots:{slots}", (double) Instant.parse(start).toEpochMilli(), start);
        redis.set("slots:{slots}:version", "another");

        await().until(() -> {
            assertThat(idsIn(VISITOR.get("/api/sales").expect(200).json())).isEqualTo(saleIds);
            return redis.zscore("slots:{slots}", start) == null;
        });
    }

    @Test
    void whileNothingChangesTheJobsDoNotReadTheSlotsAgain() {
        await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
            long readings = callsOf("zrange");
            long checksOfTheVersion = callsOf("get");
            await().atMost(Duration.ofSeconds(20)).until(() -> callsOf("get") >= checksOfTheVersion + 3);
            assertThat(callsOf("zrange")).isEqualTo(readings);
        });
    }

    private static long callsOf(String command) {
        Matcher calls = Pattern.compile("cmdstat_" + command + ":calls=(\\d+)")
                .matcher(TestRedis.SHARED.commands().info("commandstats"));
        assertThat(calls.find()).isTrue();
        return Long.parseLong(calls.group(1));
    }

    private static String create(String startsAt) {
        var sale = Map.of(
                "productId", "1", "priceCents", 50, "stock", 5, "startsAt", startsAt, "endsAt", "2101-01-01T00:00:00Z");
        return ADMIN.post("/api/admin/sales", sale)
                .expect(201)
                .json()
                .path("id")
                .asString();
    }

    private static Instant timeOf(String path) {
        return Instant.parse(VISITOR.get(path).json().path("serverTime").asString());
    }

    private static JsonNode withoutTime(JsonNode sale) {
        return ((ObjectNode) sale).without("serverTime");
    }

    private static List<JsonNode> salesIn(JsonNode timetable) {
        return timetable
                .path("slots")
                .valueStream()
                .flatMap(slot -> slot.path("sales").valueStream())
                .toList();
    }

    private static List<String> idsIn(JsonNode timetable) {
        return salesIn(timetable).stream()
                .map(sale -> sale.path("id").asString())
                .toList();
    }
}
