package dev.stampede.auth;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jwt.SignedJWT;
import dev.stampede.common.api.Json;
import dev.stampede.common.auth.ServiceCredential;
import dev.stampede.contracts.warmup.WarmUp;
import dev.stampede.testkit.TestClient;
import dev.stampede.testkit.TestMySql;
import dev.stampede.testkit.TestTokens;
import dev.stampede.testkit.Workspace;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.text.ParseException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The auth service on a real MySQL, whose schema had one account before it got {@code created_at}. */
class TokenTest {

    private static final String OLD_REFRESH_TOKEN = "issued-before-the-migration";
    private static final String ADMIN_PASSWORD = "the first password";
    private static final int PORT = Workspace.freePort();
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private static ConfigurableApplicationContext auth;

    @BeforeAll
    static void startOnAnOldSchema() {
        AuthSchema.empty().target("2").load().migrate();
        TestMySql.SHARED.query("auth", "INSERT INTO accounts VALUES (1, 'old', 'old', NULL, FALSE, FALSE)");
        TestMySql.SHARED.query(
                "auth",
                "INSERT INTO refresh_tokens VALUES (SHA2(?, 256), 'family', 1, '2999-01-01', NULL)",
                OLD_REFRESH_TOKEN);
        start(ADMIN_PASSWORD);
    }

    @AfterAll
    static void stop() {
        auth.close();
    }

    @Test
    void anAccountFromBeforeTheMigrationWasRegisteredIn1970() throws Exception {
        assertThat(registeredAt(refresh(OLD_REFRESH_TOKEN, 200).path("accessToken")))
                .isZero();
    }

    @Test
    void aNewAccountsTokenHasItsRegistrationTime() throws Exception {
        long before = Instant.now().getEpochSecond();
        register("new", 201);
        long after = Instant.now().getEpochSecond();

        assertThat(registeredAt(login("new", "a password").path("accessToken"))).isBetween(before, after);
    }

    @Test
    void aRefreshedTokenHasTheStoredTimeInUtcSeconds() throws Exception {
        register("dated", 201);
        TestMySql.SHARED.query(
                "auth", "UPDATE accounts SET created_at = '2020-01-01 00:00:00.900' WHERE username = 'dated'");

        JsonNode refreshed = refresh(refreshTokenOf(login("dated", "a password")), 200);

        assertThat(registeredAt(refreshed.path("accessToken")))
                .isEqualTo(Instant.parse("2020-01-01T00:00:00Z").getEpochSecond());
    }

    @Test
    void testBuyersAreRegisteredWhenTheyAreMade() throws Exception {
        String admin =
                "Bearer " + login("admin", ADMIN_PASSWORD).path("accessToken").asString();

        long before = Instant.now().getEpochSecond();
        JsonNode tokens = post("/api/admin/test-buyers", Map.of("count", 3), 200, "Authorization", admin)
                .path("tokens");
        long after = Instant.now().getEpochSecond();

        assertThat(tokens)
                .hasSize(3)
                .allSatisfy(token -> assertThat(registeredAt(token)).isBetween(before, after));
    }

    @Test
    void warmUpBuyersWereRegisteredIn1970() throws Exception {
        JsonNode tokens = post(
                "/internal/warm-up-tokens",
                Map.of(),
                200,
                ServiceCredential.HEADER,
                Workspace.secret("auth/service-credential"));

        assertThat(tokens)
                .hasSize(WarmUp.BUYERS)
                .allSatisfy(token -> assertThat(registeredAt(token)).isZero());
    }

    @Test
    void aNameIsTakenInEveryLetterCase() throws Exception {
        register("Taken", 201);
        register("TAKEN", 409);
    }

    @Test
    void signingOutRevokesOnlyThatLogin() throws Exception {
        register("two devices", 201);
        String phone = refreshTokenOf(login("two devices", "a password"));
        String laptop = refreshTokenOf(login("two devices", "a password"));

        post("/api/auth/logout", Map.of("refreshToken", phone), 204);

        refresh(phone, 401);
        refresh(laptop, 200);
    }

    @Test
    void aNewAdminPasswordRevokesTheAdminsRefreshTokens() throws Exception {
        String token = refreshTokenOf(login("admin", ADMIN_PASSWORD));
        stop();
        start("the second password");
        try {
            refresh(token, 401);
            login("admin", "the second password");
        } finally {
            stop();
            start(ADMIN_PASSWORD);
        }
    }

    @Test
    void aBlockedAccountCannotSignInOrRefreshAndIsOnTheGatewaysList() throws Exception {
        register("Scalper", 201);
        JsonNode pair = login("scalper", "a password");
        TestClient admin = new TestClient(PORT).withToken(TestTokens.admin(1));
        TestClient service =
                new TestClient(PORT).withHeader(ServiceCredential.HEADER, Workspace.secret("auth/service-credential"));
        String id = admin.get("/api/admin/accounts?q=%20CALP")
                .expect(200)
                .json()
                .at("/items/0/id")
                .asString();

        admin.post("/api/admin/accounts/" + id + "/block", "").expect(200);

        post("/api/auth/login", Map.of("username", "scalper", "password", "a password"), 403);
        assertThat(refresh(refreshTokenOf(pair), 403).path("code").asString()).isEqualTo("blocked");
        JsonNode list =
                service.get("/internal/block-list?knownVersion=-1").expect(200).json();
        assertThat(list.path("accountIds")).extracting(JsonNode::asString).containsExactly(id);
        assertThat(service.get("/internal/block-list?knownVersion=" + list.path("version"))
                        .expect(200)
                        .json()
                        .isMissingNode())
                .isTrue();
        assertThat(service.post("/internal/accounts/by-ids", List.of(id))
                        .json()
                        .at("/0/blocked")
                        .asBoolean())
                .isTrue();
        String adminId = service.post("/internal/accounts/by-names", List.of(" ADMIN"))
                .json()
                .at("/0/id")
                .asString();
        admin.post("/api/admin/accounts/" + adminId + "/block", "").expectProblem(409, "is_admin", "");

        admin.post("/api/admin/accounts/" + id + "/unblock", "").expect(200);
        login("scalper", "a password");
    }

    private static void start(String adminPassword) {
        auth = SpringApplication.run(
                AuthApplication.class,
                "--server.port=" + PORT,
                "--stampede.demo=true",
                "--stampede.smtp-url=",
                "--stampede.admin-password=" + adminPassword,
                "--stampede.mysql.port=" + TestMySql.SHARED.port(),
                "--stampede.secrets=" + Workspace.SECRETS.resolve("auth"));
    }

    private static void register(String name, int status) throws IOException, InterruptedException {
        post("/api/auth/register", Map.of("username", name, "password", "a password"), status);
    }

    private static JsonNode login(String name, String password) throws IOException, InterruptedException {
        return post("/api/auth/login", Map.of("username", name, "password", password), 200);
    }

    private static JsonNode refresh(String token, int status) throws IOException, InterruptedException {
        return post("/api/auth/refresh", Map.of("refreshToken", token), status);
    }

    private static String refreshTokenOf(JsonNode pair) {
        return pair.path("refreshToken").asString();
    }

    private static long registeredAt(JsonNode token) throws ParseException {
        return SignedJWT.parse(token.asString()).getJWTClaimsSet().getLongClaim("registered_at");
    }

    /** Asserts the status, and returns the body. */
    private static JsonNode post(String path, Object body, int status, String... header)
            throws IOException, InterruptedException {
        var request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + PORT + path))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(Json.write(body)));
        if (header.length > 0) {
            request.headers(header);
        }
        HttpResponse<String> reply = HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
        assertThat(reply.statusCode()).as(reply.body()).isEqualTo(status);
        return JsonMapper.shared().readTree(reply.body());
    }
}
