package dev.stampede.e2e.shop;

import static org.awaitility.Awaitility.await;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import tools.jackson.databind.json.JsonMapper;

/** Somebody calling one address, with a token or without. A body is sent as JSON, or as it is if it is a string or bytes. */
public record Client(String address, String token) {

    static final JsonMapper JSON = new JsonMapper();

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public Client as(String otherToken) {
        return new Client(address, otherToken);
    }

    public Client via(Instance instance) {
        return new Client(instance.url(), token);
    }

    public String accountId() {
        return JSON.readTree(Base64.getUrlDecoder().decode(token.split("\\.", 3)[1]))
                .path("sub")
                .asString();
    }

    public Answer get(String path) {
        return insist("GET", path, null);
    }

    public Answer post(String path, Object body, String... headers) {
        return insist("POST", path, body, headers);
    }

    /** Repeats a request for as long as the shop asks for that, as a good client does. */
    public Answer insist(String method, String path, Object body, String... headers) {
        Answer first = once(method, path, body, headers);
        return first.isFinal()
                ? first
                : await().atMost(Duration.ofMinutes(2))
                        .pollInSameThread()
                        .pollInterval(Duration.ofMillis(500))
                        .until(() -> once(method, path, body, headers), Answer::isFinal);
    }

    public Answer once(String method, String path, Object body, String... headers) {
        var request = HttpRequest.newBuilder(URI.create(address + path)).timeout(Duration.ofMinutes(1));
        if (body == null) {
            request.method(method, HttpRequest.BodyPublishers.noBody());
        } else if (body instanceof byte[] bytes) {
            request.method(method, HttpRequest.BodyPublishers.ofByteArray(bytes));
        } else {
            request.method(
                            method,
                            HttpRequest.BodyPublishers.ofString(
                                    body instanceof String text ? text : JSON.writeValueAsString(body)))
                    .setHeader("Content-Type", "application/json");
        }
        if (token != null) {
            request.setHeader("Authorization", "Bearer " + token);
        }
        for (int i = 0; i < headers.length; i += 2) {
            request.setHeader(headers[i], headers[i + 1]);
        }
        return new Answer(HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join());
    }
}
