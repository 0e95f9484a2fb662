package dev.stampede.order;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.stampede.common.api.IdempotencyKey;
import dev.stampede.common.api.Json;
import dev.stampede.common.auth.AccessTokens;
import dev.stampede.testkit.Workspace;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.security.PrivateKey;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.springframework.security.converter.RsaKeyConverters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Calls the order service over HTTP, with the same headers each time. */
public record Client(URI address, Map<String, String> headers) {

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** A response, with its body read as JSON. */
    public record Answer(int status, JsonNode body) {

        public Answer expect(int wanted) {
            assertThat(status).as("the status of %s", body).isEqualTo(wanted);
            return this;
        }

        /** Expects a refusal with this error code. */
        public Answer expect(int wanted, String code) {
            assertThat(expect(wanted).text("code")).isEqualTo(code);
            return this;
        }

        public String text(String field) {
            return body.path(field).asString();
        }

        public long number(String field) {
            return Long.parseLong(text(field));
        }

        /** That field of each entry of {@code items}. */
        public List<String> each(String field) {
            return body.path("items")
                    .valueStream()
                    .map(item -> item.path(field).asString())
                    .toList();
        }
    }

    public Client withHeader(String name, String value) {
        var more = new HashMap<>(headers);
        more.put(name, value);
        return new Client(address, more);
    }

    public Client withKey(String idempotencyKey) {
        return withHeader(IdempotencyKey.HEADER, idempotencyKey);
    }

    public Answer get(String path) {
        return send("GET", path, "").join();
    }

    public Answer post(String path) {
        return post(path, "");
    }

    public Answer post(String path, Object body) {
        return send("POST", path, body).join();
    }

    /** Returns without waiting for the answer. A string is sent as it is, and any other body as JSON. */
    public CompletableFuture<Answer> send(String method, String path, Object body) {
        var request = HttpRequest.newBuilder(address.resolve(path))
                .timeout(Duration.ofMinutes(1))
                .header("Content-Type", "application/json")
                .method(method, BodyPublishers.ofString(body instanceof String raw ? raw : Json.write(body)));
        headers.forEach(request::setHeader);
        return HTTP.sendAsync(request.build(), BodyHandlers.ofString())
                .thenApply(reply ->
                        new Answer(reply.statusCode(), JsonMapper.shared().readTree(reply.body())));
    }

    /** With an access token such as auth would give that account. */
    Client signedIn(long accountId, String role) {
        var token = new SignedJWT(
                new JWSHeader(JWSAlgorithm.RS256),
                new JWTClaimsSet.Builder()
                        .issuer(AccessTokens.ISSUER)
                        .audience(AccessTokens.AUDIENCE)
                        .subject(Long.toString(accountId))
                        .claim(AccessTokens.ROLES_CLAIM, List.of(role))
                        .claim("exp", Instant.now().plus(Duration.ofHours(1)).getEpochSecond())
                        .build());
        try {
            token.sign(new RSASSASigner(privateKey("auth/jwt-private-key")));
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
        return withHeader("Authorization", "Bearer " + token.serialize());
    }

    static PrivateKey privateKey(String secret) {
        return RsaKeyConverters.pkcs8()
                .convert(new ByteArrayInputStream(Workspace.secret(secret).getBytes(UTF_8)));
    }
}
