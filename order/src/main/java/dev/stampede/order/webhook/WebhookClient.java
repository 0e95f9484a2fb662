package dev.stampede.order.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.springframework.stereotype.Component;

/** Signs and posts one message. An admin chooses the URL, so it follows no redirect and reaches no private address. */
@Component
class WebhookClient {

    static final Duration TIMEOUT = Duration.ofSeconds(10);

    /** The reason is for the admin. */
    static final class PrivateAddressException extends IOException {
        private static final long serialVersionUID = 1;

        PrivateAddressException(String host) {
            super(host + " has a private address. The setting order.webhooks.allow-private-addresses allows those.");
        }
    }

    private final OkHttpClient http = new OkHttpClient.Builder()
            .followRedirects(false)
            .proxy(Proxy.NO_PROXY)
            .callTimeout(TIMEOUT)
            .build();
    private final WebhookSettings settings;

    WebhookClient(WebhookSettings settings) {
        this.settings = settings;
    }

    /** What went wrong. Empty if the receiver answered with a 2xx. */
    Optional<String> send(String url, String secret, String messageId, String body) {
        try {
            HttpUrl target = HttpUrl.get(url);
            // The call uses the very addresses that were checked, because a second lookup could give others.
            List<InetAddress> addresses = allowedAddressesOf(target);
            long now = Instant.now().getEpochSecond();
            Request request = new Request.Builder()
                    .url(target)
                    .header("webhook-id", messageId)
                    .header("webhook-timestamp", Long.toString(now))
                    .header("webhook-signature", new Webhook(secret).sign(messageId, now, body))
                    .post(RequestBody.create(body.getBytes(UTF_8), MediaType.get("application/json")))
                    .build();
            try (Response response = http.newBuilder()
                    .dns(_ -> addresses)
                    .build()
                    .newCall(request)
                    .execute()) {
                String note = response.isRedirect() ? ", and redirects are not followed" : "";
                return response.isSuccessful()
                        ? Optional.empty()
                        : Optional.of("The receiver answered " + response.code() + note + ".");
            }
        } catch (PrivateAddressException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            return Optional.of("The receiver did not answer: " + e.getMessage());
        } catch (EmptyWebhookSecretException | WebhookSigningException e) {
            throw new IllegalStateException("A webhook's secret cannot sign", e);
        }
    }

    List<InetAddress> allowedAddressesOf(HttpUrl url) throws UnknownHostException, PrivateAddressException {
        List<InetAddress> addresses = List.of(InetAddress.getAllByName(url.host()));
        if (!settings.allowPrivateAddresses() && !addresses.stream().allMatch(PublicAddresses::isPublic)) {
            throw new PrivateAddressException(url.host());
        }
        return addresses;
    }
}
