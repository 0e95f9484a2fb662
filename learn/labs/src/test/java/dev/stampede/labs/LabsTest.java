package dev.stampede.labs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.labs.support.Chinese;
import dev.stampede.labs.support.LabServers;
import dev.stampede.labs.support.Results;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LabsTest {
    private static LabServers servers;

    @BeforeAll
    static void open() throws IOException {
        servers = new LabServers();
        System.setProperty("lab.output", "target");
    }

    @AfterEach
    void clear() {
        servers.clear();
    }

    @AfterAll
    static void close() {
        servers.close();
    }

    @ParameterizedTest
    // The launcher's test runs that one, because it needs RocketMQ fetched.
    @EnumSource(names = "BROKER", mode = EnumSource.Mode.EXCLUDE)
    void theBrokenWayBreaksAndTheRightWayHolds(LabIndex entry) throws Exception {
        var printed = new ArrayList<String>();
        var results = new Results(new PrintStream(System.out, true, UTF_8), text -> {
            printed.add(text);
            return Chinese.of(text);
        });
        entry.lab().run(servers, results);
        assertThat(results.rows()).extracting(Results.Row::kind).contains(Results.Kind.BROKEN, Results.Kind.RIGHT);
        assertThat(results.rows()).filteredOn(row -> !row.asExpected()).isEmpty();
        // What is left out needs no Chinese: measurements, and the names of commands.
        results.rows().forEach(row -> printed.remove(row.measured()));
        assertThat(printed).filteredOn(text -> text.matches(".*[a-z].*")).allMatch(Chinese::has);
    }

    @ParameterizedTest
    @EnumSource
    void itsPageHasEveryPart(LabIndex entry) {
        assertThat(Path.of("../../docs/labs", entry.title() + ".md"))
                .content(UTF_8)
                .containsSubsequence(
                        "./stampede lab " + entry.title(),
                        "## The problem",
                        "## Why",
                        "## The fix",
                        "## Its limit",
                        "## In the shop",
                        "## Exercise");
    }

    @Test
    void chineseKeepsTheNumbersAndAnUnknownTextStaysEnglish() {
        assertThat(Chinese.of("Units sold in MySQL, of 5, to 2,000 buyers"))
                .isEqualTo("在 MySQL 里，2,000 个买家抢 5 件库存，卖出的件数");
        assertThat(Chinese.of("my own way, 100%")).isEqualTo("my own way, 100%");
        assertThat(LabIndex.list(Chinese::of).lines()).allMatch(line -> line.matches(".*\\p{IsHan}.*"));
    }

    @Test
    void aNameIsFoundAsPeopleTypeIt() {
        assertThat(Stream.of("rate-limits", " Rate Limits ", "RATE_LIMITS").map(LabIndex::find))
                .containsOnly(Optional.of(LabIndex.RATE_LIMITS));
        assertThat(LabIndex.find("rate")).isEmpty();
    }

    @Test
    void theAccessLabUsesTheShopsOwnRules(@TempDir Path secrets) throws Exception {
        assertThat(new ProcessBuilder("bash", "../../infra/make-secrets", secrets.toString())
                        .start()
                        .waitFor())
                .isZero();
        assertThat(Files.readAllLines(secrets.resolve("redis/users.acl")))
                .anyMatch(user -> user.startsWith("user cart ") && user.endsWith(" " + RedisAccess.CARTS_RULES));
    }
}
