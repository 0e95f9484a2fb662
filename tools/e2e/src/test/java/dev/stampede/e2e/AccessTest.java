package dev.stampede.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.crypto.RSASSAVerifier;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import dev.stampede.e2e.shop.Answer;
import dev.stampede.e2e.shop.Client;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Shop;
import dev.stampede.testkit.Deadlines;
import dev.stampede.testkit.Workspace;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every service checks tokens itself, and what is internal stays so. */
@SuppressWarnings("JavaUtilDate")
class AccessTest {

    private static final Shop shop = Shop.SHARED;
    private static final Sale sale = Sale.withStock(10);
    private static final Map<String, String> ADMIN_ROUTES = Map.of(
            "auth", "/api/admin/test-buyers",
            "catalog", "/api/admin/products",
            "seckill", "/api/admin/sales/" + sale.id() + "/close",
            "order", "/api/admin/orders");

    @AfterEach
    void nothingChanged() {
        assertThat(sale.show().text("state")).isEqualTo("open");
        assertThat(sale.show().number("available")).isEqualTo(10);
    }

    static Stream<Arguments> badTokens() throws Exception {
        var withPublicKey = new SignedJWT(new JWSHeader(JWSAlgorithm.HS256), claims().build());
        withPublicKey.sign(new MACSigner(Workspace.secret("auth/jwt-public-key")));
        return Stream.of(
                Arguments.of("Sign in", null),
                Arguments.of("malformed", "nonsense"),
                Arguments.of(
                        "expired",
                        sign(claims().expirationTime(Date.from(Instant.now().minusSeconds(2))))),
                Arguments.of("exp", sign(claims().expirationTime(null))),
                Arguments.of("iss", sign(claims().issuer("somebody-else"))),
                Arguments.of("aud", sign(claims().audience("another-shop"))),
                Arguments.of("sub", sign(claims().subject(null))),
                Arguments.of("algorithm", new PlainJWT(claims().build()).serialize()),
                Arguments.of("algorithm", withPublicKey.serialize()),
                Arguments.of(
                        "signature",
                        sign(claims(), new RSAKeyGenerator(2048).generate().toPrivateKey())));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("badTokens")
    void aBadTokenIsRefusedByTheGatewayAndByEachService(String cause, String token) {
        Client caller = shop.anonymous().as(token);
        caller.post(sale.purchases(), null).expectProblem(401, "unauthenticated", cause);
        ADMIN_ROUTES.forEach((service, path) -> {
            caller.post(path, "{}").expectProblem(401, "unauthenticated", cause);
            caller.via(shop.instancesOf(service).getFirst())
                    .post(path, "{}")
                    .expectProblem(401, "unauthenticated", cause);
        });
        caller.get("/api/sales").expect(200);
    }

    @Test
    void aTokenThatTheGatewayRemembersStillExpires() throws Exception {
        Deadlines.keptBy(() -> {
            Instant expiry = Instant.now().plusSeconds(4).truncatedTo(ChronoUnit.SECONDS);
            Client caller = shop.anonymous().as(sign(claims().expirationTime(Date.from(expiry))));
            Answer first = sale.buy(caller, 2);
            Deadlines.stillBefore(expiry);
            first.expectProblem(409, "limit_reached");
            await().until(() -> sale.buy(caller, 2), answer -> answer.status() != 409)
                    .expectProblem(401, "unauthenticated", "expired");
        });
    }

    @Test
    void aBuyerIsRefusedOnAdminRoutes() {
        Client buyer = shop.newBuyer();
        ADMIN_ROUTES.values().forEach(path -> buyer.post(path, "{}").expectProblem(403, "forbidden", "admin"));
    }

    @Test
    void internalRoutesAreNotReachableThroughTheGateway() {
        String credential = Workspace.secret("gateway/service-credential");
        for (String path : List.of("/internal/purchases", "/actuator/health", "/actuator")) {
            shop.admin()
                    .post(path, "[]", "Stampede-Service-Credential", credential)
                    .expectProblem(404, "not_found");
        }
        shop.admin().get("/actuator/health").expectProblem(404, "not_found");
        shop.admin()
                .post("/api/sales/../../internal/purchases", "[]", "Stampede-Service-Credential", credential)
                .expectProblem(400, "invalid_request");
    }

    @Test
    void internalRoutesNeedTheServiceCredentialEvenFromAnAdmin() {
        Client direct = shop.admin().via(shop.instancesOf("seckill").getFirst());
        direct.post("/internal/purchases", "[]").expect(403);
        direct.post("/internal/purchases", "[]", "Stampede-Service-Credential", "a guess")
                .expect(403);
        direct.post(
                        "/internal/purchases",
                        "[]",
                        "Stampede-Service-Credential",
                        Workspace.secret("gateway/service-credential"))
                .expect(200);
    }

    @Test
    void thePublishedKeyChecksTokensAndHasNoPrivatePart() throws Exception {
        var token = SignedJWT.parse(shop.newBuyer().token());
        JWKSet keys = JWKSet.parse(shop.anonymous()
                .get("/.well-known/jwks.json")
                .expect(200)
                .response()
                .body());
        RSAKey key = keys.getKeyByKeyId(token.getHeader().getKeyID()).toRSAKey();

        assertThat(key.isPrivate()).isFalse();
        assertThat(token.verify(new RSASSAVerifier(key))).isTrue();
    }

    private static JWTClaimsSet.Builder claims() {
        return new JWTClaimsSet.Builder()
                .issuer("stampede-auth")
                .audience("stampede")
                .subject("1")
                .claim("roles", List.of("buyer", "admin"))
                .expirationTime(Date.from(Instant.now().plusSeconds(600)));
    }

    private static String sign(JWTClaimsSet.Builder claims) throws Exception {
        byte[] key = Base64.getMimeDecoder()
                .decode(Workspace.secret("auth/jwt-private-key").replaceAll("-----[A-Z ]+-----", ""));
        return sign(claims, KeyFactory.getInstance("RSA").generatePrivate(new PKCS8EncodedKeySpec(key)));
    }

    private static String sign(JWTClaimsSet.Builder claims, PrivateKey key) throws JOSEException {
        var token = new SignedJWT(new JWSHeader(JWSAlgorithm.RS256), claims.build());
        token.sign(new RSASSASigner(key));
        return token.serialize();
    }
}
