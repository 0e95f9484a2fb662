package dev.stampede.common.calls;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

class ServicesTest {

    @Test
    void theInstancesOutlastADnsTimeoutAndFollowTheNextAnswer() {
        var settings = new StandardEnvironment();
        settings.getPropertySources()
                .addFirst(new MapPropertySource(
                        "test", Map.of("stampede.demo", "false", "stampede.services.order", "http://order:8085")));
        var services = new Services(settings);
        services.resolveWith(
                _ -> new InetAddress[] {InetAddress.ofLiteral("127.0.0.2"), InetAddress.ofLiteral("127.0.0.3")});

        services.resolveWith(host -> {
            throw new UnknownHostException(host + ": Temporary failure in name resolution");
        });
        assertThat(services.instancesOf("order")).map(URI::getHost).containsExactlyInAnyOrder("127.0.0.2", "127.0.0.3");

        services.resolveWith(_ -> new InetAddress[] {InetAddress.ofLiteral("127.0.0.4")});
        assertThat(services.instancesOf("order")).map(URI::getHost).containsExactly("127.0.0.4");
    }
}
