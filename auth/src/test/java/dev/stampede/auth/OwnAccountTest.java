package dev.stampede.auth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.common.api.Json;
import dev.stampede.contracts.BuyerAddress;
import dev.stampede.contracts.auth.BlockList;
import dev.stampede.contracts.mail.OrderFacts;
import dev.stampede.contracts.mail.OrderNotice;
import dev.stampede.testkit.StubService;
import dev.stampede.testkit.TestClient;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Passwords, links, mail and erasure. */
class OwnAccountTest extends RunningAuth {

    private static final String NEW_PASSWORD = "battery staple";

    @Test
    void aNewPasswordEndsEveryOtherLogin() {
        TestClient.Answer phone = signIn(VISITOR, PASSWORD);
        changePassword("wrong", NEW_PASSWORD).expectProblem(403, "wrong_current_password", "");
        changePassword(PASSWORD, "short").expectProblem(400, "invalid_request", "newPassword");

        changePassword(PASSWORD, NEW_PASSWORD).expect(204);

        owner.get("/api/auth/me").expect(200);
        clientOf(phone).get("/api/auth/me").expectProblem(401, "unauthenticated", "ended");
        VISITOR.post("/api/auth/refresh", Map.of("refreshToken", phone.json().path("refreshToken")))
                .expect(401);
        signIn(VISITOR, PASSWORD).expect(401);
        clientOf(signIn(VISITOR, NEW_PASSWORD)).get("/api/auth/me").expect(200);
        assertThat(blockList().endedLogins()).containsKey(Long.valueOf(id));
    }

    @Test
    void aBuiltInLoginRefusesEveryChangeAndSaysWhy() {
        var password = Map.of("currentPassword", "the admin's own");

        Stream.of(
                        ADMIN.post(
                                "/api/auth/password",
                                Map.of("currentPassword", "the admin's own", "newPassword", NEW_PASSWORD)),
                        ADMIN.send(
                                "PUT", "/api/auth/email", Map.of("currentPassword", "the admin's own", "email", email)),
                        ADMIN.post("/api/auth/erase", password),
                        ADMIN.post("/api/admin/accounts/1/reset", ""),
                        ADMIN.post("/api/admin/accounts/1/erase", ""))
                .forEach(answer -> answer.expectProblem(409, "password_is_a_setting", "setting"));
    }

    @Test
    void anAddressCountsOnceItsOwnLinkIsFollowed() {
        giveEmail("typo." + email).expect(202);
        Received mistyped = mailsTo("typo." + email).getFirst();
        giveEmail(" " + email.toUpperCase(Locale.ROOT).replace('@', '＠')).expect(202);
        forgot(email);

        assertThat(mailsTo(email))
                .singleElement()
                .extracting(Received::text)
                .asString()
                .contains("https://shop.example/#/confirm-email?token=");
        follow(mistyped).expectProblem(400, "invalid_request", "link");
        follow(mailsTo(email).getFirst()).expect(204);
        assertThat(owner.get("/api/auth/me").json().path("email").asString()).isEqualTo(email);
    }

    @ParameterizedTest
    @ValueSource(strings = {"nobody", "a@b", "a@b.c, d@e.f", "a@b.c\r\nBcc: d@e.f", "Name <a@b.c>", "a..b@c.d"})
    void onlyOnePlainAddressIsTaken(String typed) {
        giveEmail(typed).expectProblem(400, "invalid_request", "one e-mail address");
    }

    @Test
    void aMailedLinkResetsThePasswordOnceAndIsStoredAsAHash() {
        confirmEmail();
        forgot(email);
        forgot(email);
        List<Received> mails = mailsTo(email);
        String token = mails.getLast().token();
        assertThat(sql("SELECT token_hash FROM links WHERE account_id = ?", id))
                .hasSize(2)
                .doesNotContain(token);

        reset(token, "short").expect(400);
        reset(token, NEW_PASSWORD).expect(204);

        reset(token, "a third password").expect(400);
        reset(mails.get(1).token(), "a third password").expect(400);
        owner.get("/api/auth/me").expect(401);
        signIn(VISITOR, NEW_PASSWORD).expect(200);
    }

    @Test
    void aLinkEndsWithItsTimeOrItsAddress() {
        confirmEmail();
        forgot(email);
        String mailed = mailsTo(email).getLast().token();
        String admins = ADMIN.post("/api/admin/accounts/" + id + "/reset", "")
                .expect(201)
                .json()
                .path("token")
                .asString();

        giveEmail("").expect(202);
        reset(mailed, NEW_PASSWORD).expect(400);
        sql("UPDATE links SET expires_at = UTC_TIMESTAMP(3) WHERE account_id = ?", id);
        reset(admins, NEW_PASSWORD).expect(400);
    }

    @Test
    void anAddressCannotBeFloodedAndAnUnknownOneGetsTheSameAnswer() {
        confirmEmail();

        IntStream.range(0, 20)
                .mapToObj(_ -> VISITOR.sendAsync("POST", "/api/auth/forgot", Map.of("email", email)))
                .toList()
                .forEach(answer -> answer.join().expect(202));
        forgot("unknown." + email);

        assertThat(mailsTo(email)).hasSize(1 + 3);
        assertThat(mailsTo("unknown." + email)).isEmpty();
    }

    @Test
    void aTagAfterAPlusIsTheSameMailbox() {
        List<Integer> mails = IntStream.range(0, 5)
                .mapToObj(n -> email.replace("@", "+" + n + "@"))
                .map(address -> {
                    giveEmail(address).expect(202);
                    return mailsTo(address).size();
                })
                .toList();

        assertThat(mails).containsExactly(1, 1, 1, 0, 0);
    }

    @Test
    void guessersShareOneLimitAndTheOwnerStillGetsIn() {
        TestClient browser = from("10.0.0.1").withHeader("Device-Id", "the owner's own browser");
        signIn(browser, PASSWORD).expect(200);

        assertThat(guessesThatAreTried(_ -> from("10.6.6.6"))).isEqualTo(10);
        signIn(from("10.0.0.2"), PASSWORD).expect(200);
        assertThat(guessesThatAreTried(n -> from("10.6.7." + n).withHeader("Device-Id", "a made-up device " + n)))
                .isEqualTo(1);
        signIn(from("10.0.0.3"), PASSWORD).expect(429);
        signIn(from("10.0.0.2"), PASSWORD).expect(200);

        assertThat(guessesThatAreTried(_ -> from("10.0.0.1")))
                .as("a guesser at the owner's address")
                .isEqualTo(10);
        signIn(browser, PASSWORD).expect(200);
    }

    @Test
    void aNoticeIsMailedOnceInTheBuyersLanguageAndAPassedTurnNotAtAll() {
        confirmEmail();
        owner.send("PUT", "/api/auth/language", Map.of("language", "zh-CN", "timeZone", "Asia/Shanghai"))
                .expect(204);
        ORDER.answer(request -> new StubService.Response(
                200,
                Json.write(new OrderFacts(
                        List.of("绿茶 × 1"),
                        990,
                        request.uri().contains("passed") ? null : Instant.parse("2030-01-01T04:00:00Z"),
                        "SF 123"))));
        var notices = List.of(
                notice(OrderNotice.Kind.YOUR_TURN, "due"),
                notice(OrderNotice.Kind.YOUR_TURN, "passed"),
                notice(OrderNotice.Kind.SHIPPED, "sent"),
                notice(OrderNotice.Kind.REFUNDED, "back"));

        SERVICE.post("/internal/order-notices", notices).expect(204);
        SERVICE.post("/internal/order-notices", notices).expect(204);

        List<Received> mails = mailsTo(email);
        assertThat(mails)
                .hasSize(1 + 3)
                .map(Received::text)
                .anyMatch(text -> text.contains("2030-01-01 12:00:00 (GMT+8) 之前支付 ¥9.90")
                        && text.contains("https://shop.example/#/orders/due"))
                .anyMatch(text -> text.contains("SF 123") && text.contains("绿茶 × 1"))
                .anyMatch(text -> text.contains("¥9.90 已原路退回"));
    }

    @Test
    void mailWaitsWhileItsServerIsDown() {
        SMTP.stop();
        giveEmail(email).expect(202);
        await().until(() -> !sql("SELECT id FROM outbox WHERE attempts > 1").isEmpty());

        SMTP.start();

        assertThat(mailsTo(email)).hasSize(1);
        assertThat(sql("SELECT token_hash FROM links WHERE account_id = ?", id)).hasSize(1);
    }

    @Test
    void anErasedAccountLeavesNothingAndOrderIsTold() {
        confirmEmail();
        ORDER.answer(200, "true");
        erase().expectProblem(409, "orders_open", "");
        SMTP.stop();
        try {
            forgot(email);
            ORDER.answer(request -> request.uri().endsWith("/erasure")
                    ? new StubService.Response(204, "")
                    : new StubService.Response(200, "false"));

            erase().expect(204);
        } finally {
            SMTP.start();
        }

        assertThat(ORDER.requests()).map(StubService.Request::uri).contains("/internal/buyers/" + id + "/erasure");
        assertThat(sql(
                        "SELECT body FROM outbox WHERE kind = 'mail' UNION SELECT username FROM accounts WHERE id = ?",
                        id))
                .isEmpty();
        assertThat(blockList().accountIds()).contains(Long.valueOf(id));
        owner.get("/api/auth/me").expect(401);
        VISITOR.post("/api/auth/register", Map.of("username", name, "password", PASSWORD))
                .expect(201);
    }

    private long guessesThatAreTried(IntFunction<TestClient> guesser) {
        return IntStream.range(0, 15)
                .filter(n -> signIn(guesser.apply(n), "guess " + n).response().statusCode() == 401)
                .count();
    }

    private static TestClient from(String address) {
        return VISITOR.withHeader(BuyerAddress.HEADER, address);
    }

    private OrderNotice notice(OrderNotice.Kind kind, String orderId) {
        return new OrderNotice(kind, Long.parseLong(id), orderId, id + orderId);
    }

    private TestClient.Answer changePassword(String current, String wanted) {
        return owner.post("/api/auth/password", Map.of("currentPassword", current, "newPassword", wanted));
    }

    private TestClient.Answer erase() {
        return owner.post("/api/auth/erase", Map.of("currentPassword", PASSWORD));
    }

    private static void forgot(String address) {
        VISITOR.withHeader("X-Forwarded-Host", "evil.example")
                .post("/api/auth/forgot", Map.of("email", address))
                .expect(202);
    }

    private static TestClient.Answer reset(String token, String password) {
        return VISITOR.post("/api/auth/reset", Map.of("token", token, "newPassword", password));
    }

    private static BlockList blockList() {
        return Json.read(
                SERVICE.get("/internal/block-list?knownVersion=-1").response().body(), BlockList.class);
    }
}
