package dev.stampede.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.stampede.catalog.redis.RedisHealth;
import dev.stampede.common.api.IdempotencyKey;
import dev.stampede.common.api.Json;
import dev.stampede.common.auth.AccessTokens;
import dev.stampede.common.auth.ServiceCredential;
import dev.stampede.contracts.catalog.Offer;
import dev.stampede.testkit.TestMySql;
import dev.stampede.testkit.TestRedis;
import dev.stampede.testkit.Workspace;
import java.io.ByteArrayInputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.security.converter.RsaKeyConverters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One running catalog service, with its own proxies to MySQL and Redis, and an admin's client for it. */
final class Instance implements AutoCloseable {

    record Answer(int status, JsonNode body) {

        Answer expect(int wanted) {
            assertThat(status).as("the status of %s", body).isEqualTo(wanted);
            return this;
        }

        long number(String field) {
            return Long.parseLong(text(field));
        }

        String text(String field) {
            return body.path(field).asString();
        }

        List<String> each(String field) {
            return body.path("items")
                    .valueStream()
                    .map(item -> item.path(field).asString())
                    .toList();
        }
    }

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final String ADMIN_TOKEN = adminToken();
    private static final String CREDENTIAL = Workspace.secret("catalog/service-credential");

    final FaultProxy mysql = new FaultProxy(TestMySql.SHARED.port());
    final FaultProxy redis = new FaultProxy(TestRedis.SHARED.port());

    private final int port = Workspace.freePort();
    private ConfigurableApplicationContext context;

    void start(OrderStub order, String... settings) {
        var wiring = Stream.of(
                "--server.port=" + port,
                "--server.tomcat.accept-count=1000",
                "--stampede.secrets=" + Workspace.SECRETS.resolve("catalog"),
                "--stampede.mysql.port=" + mysql.port(),
                "--stampede.redis.port=" + redis.port(),
                "--stampede.services.seckill=" + order.address(),
                "--stampede.services.order=" + order.address());
        context = SpringApplication.run(
                CatalogApplication.class,
                Stream.concat(wiring, Stream.of(settings)).toArray(String[]::new));
    }

    @Override
    public void close() {
        redis.restore();
        context.close();
    }

    boolean usesRedis() {
        return context.getBean(RedisHealth.class).isUp();
    }

    /** Also waits out a probe that an outage has left hanging, whose failure would come in the next test. */
    void awaitRedis() {
        await().pollDelay(Duration.ZERO).until(() -> {
            context.getBean(RedisHealth.class).probe();
            return usesRedis();
        });
    }

    URI address(String path) {
        return URI.create("http://127.0.0.1:" + port + path);
    }

    /** As a visitor who is not signed in. */
    Answer get(String path) {
        return getLater(path).join();
    }

    CompletableFuture<Answer> getLater(String path) {
        return send(HttpRequest.newBuilder(address(path)));
    }

    Answer call(String method, String path, Object body) {
        return callLater(method, path, body).join();
    }

    /** With every right. A string is sent as it is. */
    CompletableFuture<Answer> callLater(String method, String path, Object body) {
        var request = HttpRequest.newBuilder(address(path))
                .header("Content-Type", "application/json")
                .method(
                        method,
                        HttpRequest.BodyPublishers.ofString(body instanceof String raw ? raw : Json.write(body)));
        return send(
                path.startsWith("/internal")
                        ? request.header(ServiceCredential.HEADER, CREDENTIAL)
                        : request.header("Authorization", "Bearer " + ADMIN_TOKEN));
    }

    Answer upload(String path, byte[] file) {
        return send(asAdmin(path).POST(HttpRequest.BodyPublishers.ofByteArray(file)))
                .join();
    }

    Answer upload(String path, String contentType, byte[] file) {
        return send(asAdmin(path)
                        .header("Content-Type", contentType)
                        .POST(HttpRequest.BodyPublishers.ofByteArray(file)))
                .join();
    }

    Answer postWithKey(String path, String key, Object body) {
        return send(asAdmin(path)
                        .header(IdempotencyKey.HEADER, key)
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofString(Json.write(body))))
                .join();
    }

    HttpResponse<byte[]> download(String path) {
        return HTTP.sendAsync(asAdmin(path).build(), HttpResponse.BodyHandlers.ofByteArray())
                .join();
    }

    HttpResponse<byte[]> download(String path, String header, String value) {
        return HTTP.sendAsync(asAdmin(path).header(header, value).build(), HttpResponse.BodyHandlers.ofByteArray())
                .join();
    }

    private HttpRequest.Builder asAdmin(String path) {
        return HttpRequest.newBuilder(address(path)).header("Authorization", "Bearer " + ADMIN_TOKEN);
    }

    long create(String name) {
        return call("POST", "/api/admin/products", Map.of("name", name, "priceCents", 100))
                .expect(201)
                .number("id");
    }

    void edit(long id, String field, Object value) {
        editLater(id, field, value).join().expect(200);
    }

    CompletableFuture<Answer> editLater(long id, String field, Object value) {
        return callLater("PATCH", "/api/admin/products/" + id, Map.of(field, value));
    }

    Answer product(long id) {
        return get("/api/products/" + id);
    }

    List<Offer> offers(boolean exact, List<Long> ids) {
        return Json.readList(
                call("POST", "/internal/offers?exact=" + exact, ids)
                        .expect(200)
                        .body()
                        .toString(),
                Offer.class);
    }

    long exactPrice(long id) {
        return offers(true, List.of(id)).getFirst().priceCents();
    }

    static HttpResponse<String> fetch(URI address) {
        return HTTP.sendAsync(HttpRequest.newBuilder(address).build(), HttpResponse.BodyHandlers.ofString())
                .join();
    }

    private static CompletableFuture<Answer> send(HttpRequest.Builder request) {
        return HTTP.sendAsync(request.timeout(Duration.ofMinutes(2)).build(), HttpResponse.BodyHandlers.ofString())
                .thenApply(reply ->
                        new Answer(reply.statusCode(), JsonMapper.shared().readTree(reply.body())));
    }

    private static String adminToken() {
        var key = RsaKeyConverters.pkcs8()
                .convert(new ByteArrayInputStream(
                        Workspace.secret("auth/jwt-private-key").getBytes(UTF_8)));
        var token = new SignedJWT(
                new JWSHeader(JWSAlgorithm.RS256),
                new JWTClaimsSet.Builder()
                        .issuer(AccessTokens.ISSUER)
                        .audience(AccessTokens.AUDIENCE)
                        .subject("1")
                        .claim(AccessTokens.ROLES_CLAIM, List.of(AccessTokens.ADMIN_ROLE))
                        .claim("exp", Instant.now().plus(Duration.ofHours(1)).getEpochSecond())
                        .build());
        try {
            token.sign(new RSASSASigner(key));
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
        return token.serialize();
    }
}
