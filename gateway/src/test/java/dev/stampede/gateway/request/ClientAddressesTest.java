package dev.stampede.gateway.request;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClientAddressesTest {
    private final ClientAddresses addresses = new ClientAddresses(" 10.0.0.0/8, 192.0.2.7 ,fd00::/8,");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            203.0.113.5 | 198.51.100.1                          | 203.0.113.5
            10.1.2.3    | ''                                    | 10.1.2.3
            10.1.2.3    | 198.51.100.1, 203.0.113.5             | 203.0.113.5
            10.1.2.3    | 10.9.9.9, 203.0.113.5,192.0.2.7       | 203.0.113.5
            10.1.2.3    | 198.51.100.1, unknown                 | 10.1.2.3
            fd00::1     | 203.0.113.5:4711                      | 203.0.113.5
            10.1.2.3    | ::ffff:203.0.113.5                    | 203.0.113.5
            10.1.2.3    | [2001:DB8:0:1::9]:4711                | 20010db800000001/64
            10.1.2.3    | 2001:db8:0:1:ffff::1                  | 20010db800000001/64
            """)
    void theLastAddressThatIsNoTrustedProxyCounts(String peer, String forwardedFor, String key) {
        InetAddress found = addresses.of(new InetSocketAddress(InetAddress.ofLiteral(peer), 1), List.of(forwardedFor));

        assertThat(ClientAddresses.limitKey(found)).isEqualTo(key);
    }

    @ParameterizedTest
    @ValueSource(strings = {"nginx", "10.0.0.0/33", "10.0.0.0/-1", "10.0.0.0/8 10.1.0.0/16"})
    void aMalformedBlockIsNamed(String setting) {
        assertThatThrownBy(() -> new ClientAddresses(setting)).hasMessageContaining("'" + setting + "'");
    }
}
