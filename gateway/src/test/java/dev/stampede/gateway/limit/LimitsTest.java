package dev.stampede.gateway.limit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stampede.testkit.Workspace;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.context.properties.EnableConfigurationProperties;

class LimitsTest {
    @EnableConfigurationProperties(Limits.class)
    static class OnlyTheLimits {}

    @ParameterizedTest
    @ValueSource(strings = {"purchase.rate=0", "login.capacity=2000000000", "enabled=false"})
    void aSettingThatWouldSwitchTheLimiterOffStopsTheGatewayFromStarting(String setting) {
        var gateway = new SpringApplicationBuilder(OnlyTheLimits.class).web(WebApplicationType.NONE);

        assertThatThrownBy(() -> gateway.run(
                        "--stampede.secrets=" + Workspace.SECRETS.resolve("gateway"), "--stampede.limits." + setting))
                .hasStackTraceContaining("stampede.limits")
                .hasStackTraceContaining(setting.substring(0, setting.indexOf('=')));
    }
}
