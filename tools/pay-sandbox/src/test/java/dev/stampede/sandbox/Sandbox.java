package dev.stampede.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.wechat.pay.java.core.util.PemUtil;
import dev.stampede.common.api.Json;
import dev.stampede.common.auth.AccessTokens;
import dev.stampede.testkit.TestMySql;
import dev.stampede.testkit.Workspace;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.awaitility.Awaitility;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import tools.jackson.databind.JsonNode;

/** The sandbox that all tests share, and its routes outside WeChat's. */
final class Sandbox {

    static final Sandbox SHARED = new Sandbox();

    final int port = Workspace.freePort();

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final String admin = token(AccessTokens.ADMIN_ROLE);
    private ConfigurableApplicationContext application = start(port, true);

    private Sandbox() {
        Awaitility.setDefaultPollInterval(Duration.ofMillis(20));
    }

    static ConfigurableApplicationContext start(int port, boolean demo) {
        return SpringApplication.run(
                SandboxApplication.class,
                "--server.port=" + port,
                "--stampede.demo=" + demo,
                "--stampede.mysql.port=" + TestMySql.SHARED.port(),
                "--stampede.secrets=" + Workspace.SECRETS.resolve("pay-sandbox"));
    }

    static String token(String role) {
        var claims = Map.of(
                "iss",
                AccessTokens.ISSUER,
                "aud",
                AccessTokens.AUDIENCE,
                "sub",
                "1",
                "exp",
                Instant.now().getEpochSecond() + 3600,
                AccessTokens.ROLES_CLAIM,
                List.of(role));
        var token = new JWSObject(new JWSHeader(JWSAlgorithm.RS256), new Payload(Json.write(claims)));
        try {
            token.sign(new RSASSASigner(PemUtil.loadPrivateKeyFromString(Workspace.secret("auth/jwt-private-key"))));
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
        return token.serialize();
    }

    void restart() {
        application.close();
        application = start(port, true);
    }

    String merchantSetting(String name) {
        return application.getEnvironment().getRequiredProperty("stampede.sandbox-merchant." + name);
    }

    Answer pay(String codeUrl) {
        return send("POST", "/sandbox/pay", Json.write(Map.of("codeUrl", codeUrl)));
    }

    Answer view(String number) {
        return get("/sandbox/transactions/" + number);
    }

    void faults(String json) {
        Answer answer = setFaults(json);
        assertThat(answer.status()).as(answer.text()).isEqualTo(200);
    }

    Answer setFaults(String json) {
        return send("PUT", "/sandbox/faults", json, "Authorization", "Bearer " + admin);
    }

    /** For moving a stored time, so that no test waits for one. */
    List<String> sql(String statement, Object... values) {
        return TestMySql.SHARED.query("pay_sandbox", statement, values);
    }

    Answer get(String path) {
        return send("GET", path, "");
    }

    Answer send(String method, String path, String body, String... headers) {
        var request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .header("Content-Type", "application/json");
        for (int i = 0; i < headers.length; i += 2) {
            request.setHeader(headers[i], headers[i + 1]);
        }
        return new Answer(http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join());
    }

    record Answer(HttpResponse<String> response) {

        int status() {
            return response.statusCode();
        }

        String text() {
            return response.body();
        }

        JsonNode json() {
            return Json.read(text(), JsonNode.class);
        }

        long number(String field) {
            return json().required(field).asLong();
        }

        /** The status and the error's code, such as "409 code_void". */
        String refusal() {
            return status() + " " + json().path("code").asString();
        }
    }
}
