package dev.stampede.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.cli.FakeSeckill.Quirk;
import dev.stampede.cli.checker.Symptom;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** With {@code -Dgrade.runs=20} each verdict is tried twenty times, which measures how sure the judge is. */
@Timeout(1800)
class GradeTest extends CommandTest {

    private static final int RUNS = Integer.getInteger("grade.runs", 1);
    private static final Path RESOURCES = Path.of("src/main/resources");

    private Path adapter;

    /** The plain contract, with less time for a lost order to turn up. */
    @BeforeEach
    void writeAdapter() throws IOException {
        adapter = Files.writeString(
                home.resolve("quick.yaml"), "lag: 1s\n" + Files.readString(RESOURCES.resolve("adapters/plain.yaml")));
    }

    @ParameterizedTest
    @EnumSource(names = {"NONE", "LISTS_LATE", "OFTEN_BUSY", "LOSES_REPLIES"})
    void aRightProgramPasses(Quirk quirk) throws IOException {
        for (int i = 0; i < RUNS; i++) {
            Result result = grade(quirk, "--json --stage stock,limit,retry,cancel");

            assertThat(verdicts(result)).as(result.toString()).containsExactly("pass", "pass", "pass", "pass");
            assertThat(result.exit()).isZero();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            RACES_FOR_STOCK        | stock  | A sale of 10 units has
            STORES_NOTHING         | stock  | 10 of the 10 buyers who were told
            DROPS_SOME_ORDERS      | stock  | 1 of the 10 buyers who were told
            GIVES_UP_IN_A_RACE     | stock  | came later and won
            SHARES_IDS             | stock  | the same order id
            RACES_FOR_LIMIT        | limit  | won twice
            REFUSAL_KEEPS_UNIT     | limit  | says "sold out" with only
            SECOND_ORDER_IS_500    | limit  | does not have: 500
            IGNORES_KEYS           | retry  | two different answers
            SOLD_OUT_BEFORE_KEY    | retry  | two different answers
            CANCEL_KEEPS_UNIT      | cancel | says "sold out" with only 4 orders
            CANCEL_RACES           | cancel | A sale of 8 units has
            REPEATED_CANCEL_IS_404 | cancel | does not have: 404
            MARKS_THE_REFUSED      | cancel | has never had an order
            """)
    void aPlantedFaultIsNamedWithItsProof(Quirk quirk, String stage, String reason) throws IOException {
        for (int i = 0; i < RUNS; i++) {
            Result result = grade(quirk, "--json --stage " + stage);

            assertThat(result.exit()).as(result.toString()).isEqualTo(1);
            JsonNode verdict = result.json().at("/stages/0");
            assertThat(verdict.path("reason").asString()).contains(reason);
            assertThat(verdict.at("/problems/0/timeline").size()).isBetween(1, 7);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            NONE                  | pass | no order and no unit is lost
            JOURNALS_LATE         | fail | ''
            QUEUES_IN_MEMORY      | fail | have no order
            JOURNALS_IN_TWO_STEPS | fail | says "sold out" with only
            FORGETS_KEYS          | fail | two different answers
            FORGETS_SALES         | fail | the contract does not have
            """)
    void aKillShowsWhatSurvivesIt(Quirk quirk, String verdict, String reason) throws IOException {
        for (int i = 0; i < RUNS; i++) {
            int port;
            try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                port = socket.getLocalPort();
            }
            // The last line keeps the shell as the program's parent, as a user's script would.
            Path script = Files.writeString(
                    home.resolve("start"),
                    "'%s/bin/java' -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp '%s' %s %s %d '%s'\nexit"
                            .formatted(
                                    System.getProperty("java.home"),
                                    System.getProperty("java.class.path"),
                                    FakeSeckill.class.getName(),
                                    quirk,
                                    port,
                                    home.resolve("journal-" + i)));
            assertThat(script.toFile().setExecutable(true)).isTrue();

            Result result = run("grade --json --stage crash --url http://127.0.0.1:%d --adapter %s --run %s"
                    .formatted(port, adapter, script));

            assertThat(verdicts(result)).as(result.toString()).containsExactly(verdict);
            assertThat(result.json().at("/stages/0/reason").asString()).contains(reason);
            assertThat(ProcessHandle.current().descendants()).isEmpty();
        }
    }

    @Test
    void aStageThatCannotBeServedIsSkippedAndTheRestRun() throws IOException {
        Result result;
        try (var seckill = new FakeSeckill(Quirk.NO_CANCEL_ROUTE)) {
            result = run("grade --json --url " + seckill.url());
        }

        assertThat(result.json().path("stages").findValuesAsString("name"))
                .containsExactly("stock", "limit", "retry", "cancel", "crash", "speed");
        assertThat(verdicts(result)).containsExactly("pass", "pass", "pass", "skipped", "skipped", "pass");
        assertThat(result.exit()).isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "DELETE /orders, DELETE /order, cancel",
        "code: sold_out, code: gone, stock",
        "orderId: orderId, orderId: data.id, stock"
    })
    void aReplyThatAnAdapterDoesNotDescribePointsAtTheAdapter(String right, String wrong, String stage)
            throws IOException {
        Files.writeString(adapter, Files.readString(adapter).replace(right, wrong));

        Result result = grade(Quirk.NONE, "--json --stage " + stage);

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.json().findValuesAsString("lesson")).containsExactly("docs/grading.md");
    }

    @Test
    void aFailureIsExplainedInChineseAndDrawnWithTheProgramsTextAsText() throws IOException {
        Path page = home.resolve("grade.html");

        Result result = grade(Quirk.SECOND_ORDER_IS_500, "--stage Limit --lang zh --report " + page);

        assertThat(result.out()).contains("未通过", "抢购成功，订单", "可能的原因：唯一索引", "docs/labs/duplicates.zh-CN.md");
        assertThat(page)
                .content(UTF_8)
                .contains("lang=\"zh-CN\"", "<rect", "&lt;b&gt;duplicate key")
                .doesNotContain("<b>");
    }

    @Test
    void bothLanguagesHaveEveryTextAndEveryLessonIsAPage() throws IOException {
        var english = new Properties();
        var chinese = new Properties();
        english.load(Files.newBufferedReader(RESOURCES.resolve("grade.properties")));
        chinese.load(Files.newBufferedReader(RESOURCES.resolve("grade_zh.properties")));

        for (Symptom symptom : Symptom.values()) {
            assertThat(english)
                    .containsKeys("what." + symptom.key(), "cause." + symptom.key(), "lesson." + symptom.key());
        }
        english.forEach((key, value) -> {
            if (key.toString().startsWith("lesson.")) {
                assertThat(Path.of("../../docs/" + value + ".md")).exists();
                assertThat(Path.of("../../docs/" + value + ".zh-CN.md")).exists();
            } else {
                assertThat(chinese).containsKey(key);
            }
        });
    }

    @Test
    void loadGivesRatesAndJudgesTheStoredOrders() throws IOException {
        String flags = " --json --buyers 400 --stock 100 --connections 16 --adapter " + adapter;
        try (var right = new FakeSeckill(Quirk.NONE);
                var wrong = new FakeSeckill(Quirk.STORES_NOTHING)) {
            Result good = run("load --url " + right.url() + flags);
            Result bad = run("load --url " + wrong.url() + flags);

            assertThat(good.exit()).as(good.toString()).isZero();
            assertThat(Stream.of("/accepted/count", "/persisted/count", "/soldOut/count")
                            .map(at -> good.json().at(at).asInt()))
                    .containsExactly(100, 100, 300);
            assertThat(bad.exit()).isEqualTo(1);
            assertThat(bad.json().at("/check/problems/0").asString()).startsWith("100 of the 100 buyers");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            X-Buyer: ${buyer}          | X-Buyer: ${buyr}        | line 11: ${buyr} is not known here. There are: buyer, key, sale, token
            X-Buyer: ${buyer}          | X-Buyer: ${WHO}         | line 11: the environment variable WHO is not set
            soldOut:                   | soldOt:                 | line 15: 'soldOt' is not known here
            httpStatus: 2xx            | httpStatus: ok          | line 13: a status looks like 409 or 2xx
            GET /sales/${sale}/orders  | /sales/${sale}/orders   | line 19: a request is a method and a path
            GET /sales/${sale}/orders  | GET /orders             | line 19: GET /orders got 404
            `'{"stock": ${stock}}'`    | {"stock": 5}            | line 5: expected a text here
            `'{"stock": ${stock}}'`    | `'{"stock": ${stock}}`  | left open on line 5
            {sale: id}                 | {sale: data.id}         | line 4: there is no 'data.id' in {"id":"1"}
            lag: 1s                    | lag: soon               | line 1: lag
            """)
    void aMistakeInAnAdapterNamesItsLine(String right, String wrong, String message) throws IOException {
        Files.writeString(adapter, Files.readString(adapter).replace(right, wrong));

        Result result = grade(Quirk.NONE, "--stage stock");

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains("quick.yaml, line", message);
    }

    @Test
    void anAdapterAndItsTokensAreReadAsPeopleSaveThem() throws IOException {
        var tokens = new StringBuilder("\uFEFF");
        IntStream.rangeClosed(1, 200)
                .forEach(n -> tokens.append("%d%s%d\r\n\r\n".formatted(n + 7000, n % 2 == 0 ? ", " : "\t", n + 7000)));
        Files.writeString(home.resolve("tokens.txt"), tokens);
        String text = Files.readString(adapter)
                .replace("soldOut", "sold-out")
                .replace("${buyer}", "${token}")
                .replace("POST /sales\n", "post /sales\n");
        Files.writeString(adapter, "\uFEFF" + (text + "Tokens: {file: tokens.txt}\n").replace("\n", "\r\n"));

        assertThat(verdicts(grade(Quirk.NONE, "--json --stage stock"))).containsExactly("pass");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            grade                                            | give --url
            grade --url http://127.0.0.1:1                   | nothing answers at http://127.0.0.1:1
            grade --url http://127.0.0.1:1 --run false       | ended with status 1
            grade --url http://127.0.0.1:1 --stage fast      | no stage called 'fast'
            grade --url http://127.0.0.1:1 --adapter hmd     | Built in are plain, hmdp, stampede
            grade --url http://127.0.0.1:1 --adapter hmdp    | nothing answers
            grade --url http://127.0.0.1:1 --adapter stampede | nothing answers
            grade --step 10                                  | --step must be from 1 to 9
            grade --step 1                                   | the course needs Maven, MySQL and Redis
            load --adapter plain --line                      | --adapter sends the plain crowd
            """)
    void whatCannotBeJudgedExitsWithTwo(String command, String message) {
        Result result = run(command);

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains(message);
    }

    private Result grade(Quirk quirk, String flags) throws IOException {
        try (var seckill = new FakeSeckill(quirk)) {
            return run("grade --url %s --adapter %s %s".formatted(seckill.url(), adapter, flags));
        }
    }

    private static List<String> verdicts(Result result) {
        return result.out().isEmpty() ? List.of() : result.json().path("stages").findValuesAsString("verdict");
    }
}
