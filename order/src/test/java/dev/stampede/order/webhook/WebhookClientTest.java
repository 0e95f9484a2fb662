package dev.stampede.order.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.stampede.testkit.StubService;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WebhookClientTest {

    private static final String SECRET = "whsec_c2VjcmV0";

    @AutoClose
    private final StubService receiver = new StubService();

    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"})
    void byDefaultThisMachineIsNotReachedHoweverItIsSpelt(String host) {
        String url = "http://" + host + ":" + receiver.address().getPort();

        assertThat(failureOf(new WebhookSettings(false), url).problem().detail())
                .contains("private address");
        assertThat(receiver.requests()).isEmpty();
    }

    @Test
    void aRedirectIsAFailureAndIsNotFollowed() throws IOException {
        var redirector =
                HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", exchange -> {
                    exchange.getResponseHeaders()
                            .set("Location", receiver.address().toString());
                    exchange.sendResponseHeaders(302, -1);
                });
        redirector.start();
        try {
            String url = "http://127.0.0.1:" + redirector.getAddress().getPort();

            assertThat(failureOf(new WebhookSettings(true), url).problem().detail())
                    .contains("302", "not followed");
            assertThat(receiver.requests()).isEmpty();
        } finally {
            redirector.stop(0);
        }
    }

    /** Loopback plays the public host. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPublicHostGetsNothingOverPlainHttp(boolean allowPrivateAddresses) throws IOException {
        var client = new WebhookClient(new WebhookSettings(allowPrivateAddresses), _ -> true);

        assertThat(client.send(receiver.address().toString(), SECRET, "id", "{}"))
                .isInstanceOfSatisfying(
                        Attempt.Unusable.class,
                        it -> assertThat(it.reason().detail()).contains("needs https"));
        assertThat(receiver.requests()).isEmpty();
        assertThat(client.allowedAddressesOf(HttpUrl.get("https://127.0.0.1"))).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            120                           | 120
            99999999999999999999999       | 86400
            Tue, 01 Jan 2030 00:05:00 GMT | 300
            Tue, 01 Jan 2999 00:00:00 GMT | 86400
            Mon, 31 Dec 2029 00:00:00 GMT | 0
            -5                            | 0
            soon                          | 0
            """)
    void retryAfterIsSecondsOrADateAndADayAtMost(String header, long seconds) {
        assertThat(RetryAfter.of(Headers.of("Retry-After", header), Instant.parse("2030-01-01T00:00:00Z")))
                .hasSeconds(seconds);
    }

    @Test
    void aSecretThatCannotSignIsAFailureLikeAnyOther() {
        assertThat(new WebhookClient(new WebhookSettings(true))
                        .send(receiver.address().toString(), "whsec_!", "id", "{}"))
                .isInstanceOf(Attempt.Failed.class);
    }

    /** Only the addresses are compared. Nothing is sent to them. */
    @ParameterizedTest
    @CsvSource({
        "0.0.0.0, false",
        "10.1.2.3, false",
        "100.100.0.1, false",
        "169.254.1.1, false",
        "172.31.0.1, false",
        "192.168.0.1, false",
        "255.255.255.255, false",
        "::1, false",
        "::, false",
        "fd00::1, false",
        "fe80::1, false",
        "64:ff9b::a00:1, false",
        "2002:a00:1::, false",
        "172.32.0.1, true",
        "223.255.255.1, true",
        "2400::1, true"
    })
    void onlyAnAddressOnTheInternetIsPublic(String address, boolean isPublic) {
        assertThat(PublicAddresses.isPublic(InetAddress.ofLiteral(address))).isEqualTo(isPublic);
    }

    private static Attempt.Failed failureOf(WebhookSettings settings, String url) {
        return (Attempt.Failed) new WebhookClient(settings).send(url, SECRET, "id", "{}");
    }
}
