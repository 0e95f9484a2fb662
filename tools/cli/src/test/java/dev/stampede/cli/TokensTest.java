package dev.stampede.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class TokensTest extends CommandTest {
    @Test
    void exportingTokensRunsNoSale() {
        assertThat(tokens(3)).hasSize(3).doesNotHaveDuplicates();
        assertThat(shop.attempts).isEmpty();
    }

    @Test
    void aLaterRunMakesOnlyTheBuyersItLacks() {
        List<String> first = tokens(3);

        assertThat(tokens(2)).isSubsetOf(first);
        assertThat(tokens(5)).containsAll(first);
        assertThat(shop.buyersMade).isEqualTo(5);
    }

    @Test
    void tokensOfAWipedShopAreReplaced() {
        tokens(3);
        shop.signature = "second-key";

        assertThat(tokens(3)).hasSize(3).allMatch(token -> token.endsWith("second-key"));
    }

    @Test
    void tokensThatCouldExpireDuringTheRunAreReplaced() {
        List<String> first = tokens(3);
        shop.clockAhead = shop.tokenLife.minus(Duration.ofMinutes(5));

        assertThat(tokens(3)).doesNotContainAnyElementsOf(first);
    }

    @Test
    void aDamagedCacheIsReplaced() throws IOException {
        tokens(3);
        Files.writeString(cache(), "not a token");

        assertThat(tokens(3)).hasSize(3);
    }

    @Test
    void aCacheThatCannotBeWrittenDoesNotStopTheRun() throws IOException {
        Files.createFile(home.resolve("buyers"));

        assertThat(tokens(3)).hasSize(3);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void onlyTheirOwnerCanReadTokenFiles() throws IOException {
        Path exported = home.resolve("tokens.txt");

        run("load --buyers 3 --tokens " + exported);

        assertThat(Files.readAllLines(exported)).hasSize(3);
        assertThat(List.of(Files.getPosixFilePermissions(exported), Files.getPosixFilePermissions(cache())))
                .containsOnly(PosixFilePermissions.fromString("rw-------"));
    }

    private List<String> tokens(int count) {
        return run("load --tokens - --buyers " + count).out().lines().toList();
    }

    private Path cache() throws IOException {
        try (var files = Files.list(home.resolve("buyers"))) {
            return files.findFirst().orElseThrow();
        }
    }
}
