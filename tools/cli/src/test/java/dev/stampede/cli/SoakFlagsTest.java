package dev.stampede.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SoakFlagsTest extends CommandTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            drill soak --minutes 0                      | --minutes must be from 1 to 60, not 0
            drill soak --buyers 5                       | --buyers must be from 100 to 3000, not 5
            drill soak --topology ring                  | --topology
            drill soak --without wait                   | add --topology sentinel or cluster
            drill soak --without aof --topology cluster | needs --topology single
            drill soak --tries 3                        | soak takes no --tries
            drill all soak                              | soak runs alone
            drill kill-redis --minutes 2                | only for ./stampede drill soak
            """)
    void aBadFlagIsRefusedWithItsCause(String commandLine, String cause) {
        Result result = run(commandLine);
        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains(cause);
    }

    @Test
    void theSoakIsListedWithTheOtherDrills() {
        assertThat(run("drill").out()).contains("\nsoak ");
    }
}
