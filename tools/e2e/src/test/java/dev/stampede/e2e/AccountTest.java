package dev.stampede.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.e2e.shop.Answer;
import dev.stampede.e2e.shop.Client;
import dev.stampede.e2e.shop.Crowd;
import dev.stampede.e2e.shop.Shop;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Registering, signing in and staying signed in. */
class AccountTest {

    private static final String PASSWORD = "correct horse";

    private final Shop shop = Shop.SHARED;
    private final Client visitor = shop.anonymous();

    @ParameterizedTest
    @CsvSource({"张伟,'　张伟 '", "Renée,RENÉE", "Wang01,ｗａｎｇ０１", "<b>o'neil</b>🐎,<B>O'NEIL</B>🐎"})
    void aNameIsOneNameHoweverItIsTyped(String name, String retyped) {
        String id = register(name, PASSWORD).expect(201).text("id");

        register(retyped, PASSWORD).expectProblem(409, "username_taken");
        Answer me = visitor.as(login(retyped, PASSWORD).expect(200).text("accessToken"))
                .get("/api/auth/me")
                .expect(200);
        assertThat(List.of(me.text("id"), me.text("username"))).containsExactly(id, name);
    }

    @Test
    void namesThatDifferByAnAccentAreTwoNames() {
        register("Jose", PASSWORD).expect(201);
        register("José", PASSWORD).expect(201);
    }

    @Test
    void everyByteOfALongPasswordCounts() {
        String first90Bytes = "密".repeat(30);
        register("long-winded", first90Bytes + "a").expect(201);

        login("long-winded", first90Bytes + "a").expect(200);
        login("long-winded", first90Bytes + "b").expectProblem(401, "unauthenticated");
        login("long-winded", first90Bytes).expectProblem(401, "unauthenticated");
    }

    @Test
    void aBadRegistrationIsNamed() {
        register("  ", PASSWORD).expectProblem(400, "invalid_request", "username");
        register("x".repeat(65), PASSWORD).expectProblem(400, "invalid_request", "username", "64");
        register("ad\u200Bmin", PASSWORD).expectProblem(400, "invalid_request", "invisible");
        register("terse", "short").expectProblem(400, "invalid_request", "password", "8");
        register("wordy", "x".repeat(1025)).expectProblem(400, "invalid_request", "password", "1024");
        visitor.post("/api/auth/register", Map.of("username", "nobody"))
                .expectProblem(400, "invalid_request", "password is required");
        login("nobody", PASSWORD).expectProblem(401, "unauthenticated", "username or the password");
    }

    @Test
    void aRefreshTokenWorksOnceAndIsStoredOnlyAsAHash() {
        String token = login("alice", "stampede-demo").expect(200).text("refreshToken");

        var answers = Crowd.all(List.of(1, 2, 3, 4, 5), _ -> refresh(token));

        assertThat(answers).extracting(Answer::status).containsExactlyInAnyOrder(200, 401, 401, 401, 401);
        assertThat(shop.mysql.query("auth", "SELECT family FROM refresh_tokens WHERE token_hash = SHA2(?, 256)", token))
                .hasSize(1);
    }

    @Test
    void aUsedRefreshTokenThatComesBackLaterEndsItsLoginAndNoOther() {
        String otherLogin = login("bob", "stampede-demo").expect(200).text("refreshToken");
        String stolen = login("bob", "stampede-demo").expect(200).text("refreshToken");
        Answer rotated = refresh(stolen).expect(200);
        visitor.as(rotated.text("accessToken")).get("/api/auth/me").expect(200);
        refresh(stolen).expectProblem(401, "unauthenticated");
        String current = refresh(rotated.text("refreshToken")).expect(200).text("refreshToken");

        shop.mysql.query(
                "auth",
                "UPDATE refresh_tokens SET used_at = used_at - INTERVAL 1 HOUR WHERE token_hash = SHA2(?, 256)",
                stolen);
        refresh(stolen).expectProblem(401, "unauthenticated");

        refresh(current).expectProblem(401, "unauthenticated");
        refresh(otherLogin).expect(200);
    }

    @Test
    void aRefreshTokenEndsAtLogoutOrExpiry() {
        String signedOut = login("alice", "stampede-demo").expect(200).text("refreshToken");
        String old = login("alice", "stampede-demo").expect(200).text("refreshToken");

        visitor.post("/api/auth/logout", Map.of("refreshToken", signedOut)).expect(204);
        shop.mysql.query(
                "auth", "UPDATE refresh_tokens SET expires_at = '2001-01-01' WHERE token_hash = SHA2(?, 256)", old);

        refresh(signedOut).expectProblem(401, "unauthenticated");
        refresh(old).expectProblem(401, "unauthenticated");
    }

    @Test
    void testBuyersAreDistinctAndBounded() {
        assertThat(shop.buyers(500)).extracting(Client::accountId).doesNotHaveDuplicates();
        shop.admin()
                .post("/api/admin/test-buyers", Map.of("count", 10_001))
                .expectProblem(400, "invalid_request", "count", "10000");
    }

    private Answer register(String username, String password) {
        return visitor.post("/api/auth/register", Map.of("username", username, "password", password));
    }

    private Answer login(String username, String password) {
        return visitor.post("/api/auth/login", Map.of("username", username, "password", password));
    }

    private Answer refresh(String token) {
        return visitor.post("/api/auth/refresh", Map.of("refreshToken", token));
    }
}
