package dev.stampede.order.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import com.standardwebhooks.exceptions.WebhookSigningException;
import dev.stampede.contracts.error.ApiError;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.ProblemException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.UnknownHostException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import okhttp3.Call;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/**
 * Signs and posts one message. An admin chooses the URL, so it follows no redirect, reaches no private address, and
 * sends nothing unencrypted over the Internet.
 */
@Component
class WebhookClient {

    /** The Standard Webhooks specification advises 15 to 30 seconds. */
    static final Duration TIMEOUT = Duration.ofSeconds(20);

    // Without these two timeouts, OkHttp would give up after 10 s of silence.
    private final OkHttpClient http = new OkHttpClient.Builder()
            .followRedirects(false)
            .proxy(Proxy.NO_PROXY)
            .writeTimeout(TIMEOUT)
            .readTimeout(TIMEOUT)
            .addNetworkInterceptor(chain -> RetryAfter.normalize(chain.proceed(chain.request())))
            .build();
    private final WebhookSettings settings;
    private final Predicate<InetAddress> isPublic;

    @Autowired
    WebhookClient(WebhookSettings settings) {
        this(settings, PublicAddresses::isPublic);
    }

    /** Lets a test have loopback play a public host. */
    WebhookClient(WebhookSettings settings, Predicate<InetAddress> isPublic) {
        this.settings = settings;
        this.isPublic = isPublic;
    }

    Attempt send(String url, String secret, String messageId, String body) {
        // The lookup counts towards the timeout, so that a slow one cannot make the call outlast the message's claim.
        long deadline = System.nanoTime() + TIMEOUT.toNanos();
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
            Call call = http.newBuilder().dns(_ -> addresses).build().newCall(request);
            call.timeout().deadlineNanoTime(deadline);
            try (Response response = call.execute()) {
                return attemptOf(response);
            }
        } catch (ProblemException refused) {
            ApiError error = refused.problem().errors().getFirst();
            return error.code() == ErrorCode.HTTPS_NEEDED ? new Attempt.Unusable(error) : new Attempt.Failed(error);
        } catch (IOException e) {
            return new Attempt.Failed(ErrorCode.RECEIVER_SILENT.with(e.getMessage()));
        } catch (EmptyWebhookSecretException | WebhookSigningException | RuntimeException e) {
            return new Attempt.Failed(ErrorCode.MESSAGE_NOT_SENT.with(e));
        }
    }

    /** Throws a 400 problem if the URL is not allowed. */
    List<InetAddress> allowedAddressesOf(HttpUrl url) throws UnknownHostException {
        List<InetAddress> addresses = List.of(InetAddress.getAllByName(url.host()));
        if (!settings.allowPrivateAddresses() && !addresses.stream().allMatch(isPublic)) {
            throw ErrorCode.PRIVATE_HOST.exception(url.host());
        }
        if (!url.isHttps() && addresses.stream().anyMatch(isPublic)) {
            throw ErrorCode.HTTPS_NEEDED.exception(url.host());
        }
        return addresses;
    }

    private static Attempt attemptOf(Response response) {
        if (response.isSuccessful()) {
            return new Attempt.Delivered();
        }
        if (response.code() == HttpStatus.GONE.value()) {
            return new Attempt.Unusable(ErrorCode.RECEIVER_GONE.with());
        }
        ErrorCode code = response.isRedirect() ? ErrorCode.RECEIVER_REDIRECTED : ErrorCode.RECEIVER_REFUSED;
        return new Attempt.Failed(code.with(response.code()), RetryAfter.of(response.headers(), Instant.now()));
    }
}
