package dev.stampede.cli.checker;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SeedTest {
    private final Seed seed = new Seed("a seed");

    @Test
    void aRankIsTheFirst13HexDigitsOfTheHmac() {
        // printf 42 | openssl dgst -sha256 -hmac 'a seed'
        assertThat(seed.rank("42")).isEqualTo(0x150645776e2a9L);
    }

    @Test
    void aSeedMatchesItsSha256() {
        // printf 'a seed' | openssl dgst -sha256
        String hash = "8f44d509e0492acec4fc109a030a5c751f063fb743cc388f0ed722bacc3bc66c";

        assertThat(seed.matches(hash)).isTrue();
        assertThat(new Seed("another").matches(hash)).isFalse();
    }

    @Test
    void equalRanksMayComeInEitherOrder() {
        assertThat(seed.outranking(seed.rank("42"), List.of("42"))).isEmpty();
        assertThat(seed.outranking(seed.rank("42") + 1, List.of("42"))).containsExactly("42");
    }
}
