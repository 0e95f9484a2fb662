package dev.stampede.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FailuresTest extends CommandTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            load --buyers 0                           | --buyers must be from 1
            load --buyers many                        | is not an int
            load --stock -1                           | --stock must be from 1
            load --stock 2000000 --stock-mode tokens  | to 1000000,
            load --stock-mode list                    | counter or tokens
            load --buyers 200000 --sales 500          | --buyers times --sales
            load --rate 0                             | --rate must be from 1
            load --rate 1                             | would take over 50 minutes
            load --tokens - --json                    | no report for --json
            load --pay 80                             | such as 0.8 or 80%, not '80'
            load --pay 101%                           | --pay must be a share from 0 to 1
            load --pay -0.1                           | --pay must be a share from 0 to 1
            load --pay NaN                            | --pay must be a share from 0 to 1
            load --pay 1 --pay-within 0               | --pay-within must be from 1
            load --pay 1 --rate 10 --pay-within 2000  | would take over 50 minutes
            load --pay-within 30                      | --pay-within needs --pay
            load --pay 1 --tokens -                   | nothing for --pay
            load --duration soon                      | --duration needs a time with its unit
            load --duration 0s                        | at least 1ms
            load --duration 2h                        | 50 minutes at most
            load --duration 10m --rate 50000          | the check holds 1,000,000
            load --duration 100ms --rate 1            | no purchase would be sent
            load --duration 5s --pay 1                | take no --duration
            load --duration 5s --line                 | take no --duration
            load --duration 5s --tokens -             | --tokens runs no sale
            load --ramp 10s                           | stages of TIME:RATE
            load --ramp 10s:5,                        | stages of TIME:RATE
            load --ramp 10s:0                         | no purchase would be sent
            load --ramp 10s:5 --duration 5s           | gives its own times
            load --p99 50ms                           | --p99 needs --find-limit
            load --find-limit --p99 50                | --p99 needs a time with its unit
            load --find-limit --stock 5               | needs ample stock
            load --compare old.json                   | --compare needs --report
            load --report a.html --compare nowhere    | --compare names no file
            load --report a.html --compare pom.xml    | needs the output of load --json
            load --report nowhere/a.html              | a folder that does not exist
            load --report target                      | is a folder
            load --url shop                           | must look like http://
            ceiling --port 70000                      | --port must be from 0
            """)
    void aBadFlagIsNamedBeforeAnythingIsMade(String commandLine, String cause) {
        assertFails(commandLine, cause);
        assertThat(shop.buyersMade).isZero();
    }

    @Test
    void aShopThatIsNotRunningIsNamed() {
        shop.close();

        assertFails("load", "no shop answers at " + shop.url());
    }

    @Test
    void aWrongPasswordIsNamed() {
        shop.password = "another";

        assertFails("audit", "STAMPEDE_ADMIN_PASSWORD");
    }

    @Test
    void anEmptyVariableCountsAsUnset() {
        shop.password = "another";
        environment.put("STAMPEDE_ADMIN_PASSWORD", "");
        environment.put("STAMPEDE_DEMO_PASSWORD", "another");

        assertThat(run("audit").exit()).isZero();
    }

    @Test
    void aShopOutsideDemoModeIsNamed() {
        shop.demoMode = false;

        assertFails("load", "only in demo mode");
    }

    @Test
    void aTakenPortIsNamed() {
        assertFails("ceiling --port " + shop.url().replaceAll(".*:", ""), "is taken");
    }

    private void assertFails(String commandLine, String cause) {
        Result result = run(commandLine);
        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains(cause).doesNotContain("\tat ");
    }
}
