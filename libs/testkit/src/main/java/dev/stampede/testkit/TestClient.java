package dev.stampede.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Calls one service on loopback, with the same headers every time. */
public record TestClient(int port, Map<String, String> headers) {

    public record Answer(HttpResponse<String> response) {

        public JsonNode json() {
            return JsonMapper.shared().readTree(response.body());
        }

        /** Empty if the answer has no such header. */
        public String header(String name) {
            return response.headers().firstValue(name).orElse("");
        }

        public Answer expect(int status) {
            assertThat(response.statusCode())
                    .as("the status of %s", response.body())
                    .isEqualTo(status);
            return this;
        }

        /** Checks everything that the API promises of an error. */
        public Answer expectProblem(int status, String code, String partOfDetail) {
            expect(status);
            assertThat(header("Content-Type")).isEqualTo("application/problem+json");
            assertThat(String.join(" ", json().propertyNames())).matches("status title code detail( errors)?");
            assertThat(json().path("status").asInt()).isEqualTo(status);
            assertThat(json().path("code").asString()).isEqualTo(code);
            assertThat(json().path("detail").asString()).contains(partOfDetail);
            assertThat(header("Retry-After")).matches(status == 429 || status == 503 ? "[1-9][0-9]*" : "");
            return this;
        }
    }

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public TestClient(int port) {
        this(port, Map.of("Content-Type", "application/json"));
    }

    public TestClient withHeader(String name, String value) {
        var all = new HashMap<>(headers);
        all.put(name, value);
        return new TestClient(port, all);
    }

    public TestClient withToken(String token) {
        return withHeader("Authorization", "Bearer " + token);
    }

    public Answer get(String path) {
        return send("GET", path, "");
    }

    public Answer post(String path, Object body) {
        return send("POST", path, body);
    }

    public Answer send(String method, String path, Object body) {
        return sendAsync(method, path, body).join();
    }

    /** A string body is sent as it is, and any other as JSON. */
    public CompletableFuture<Answer> sendAsync(String method, String path, Object body) {
        String text = body instanceof String raw ? raw : JsonMapper.shared().writeValueAsString(body);
        var request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .method(method, HttpRequest.BodyPublishers.ofString(text))
                .timeout(Duration.ofMinutes(1));
        headers.forEach(request::header);
        return HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .thenApply(Answer::new);
    }
}
