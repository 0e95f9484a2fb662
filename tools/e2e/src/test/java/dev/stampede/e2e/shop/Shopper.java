package dev.stampede.e2e.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.Map;

/** An account with a password, whose mail goes to the demo's inbox. */
public record Shopper(String name, Client client) {

    public static final String PASSWORD = "correct horse";

    private static final Shop shop = Shop.SHARED;

    /** With an e-mail address that is confirmed. */
    public static Shopper register() {
        String name = "shopper" + System.nanoTime();
        var credentials = Map.of("username", name, "password", PASSWORD);
        shop.anonymous().post("/api/auth/register", credentials).expect(201);
        var shopper = new Shopper(
                name,
                shop.anonymous()
                        .as(shop.anonymous()
                                .post("/api/auth/login", credentials)
                                .expect(200)
                                .text("accessToken")));
        shopper.client
                .insist("PUT", "/api/auth/email", Map.of("email", shopper.email(), "currentPassword", PASSWORD))
                .expect(202);
        String token = shopper.awaitMail("Confirm").replaceFirst("(?s).*token=(\\S+).*", "$1");
        shop.anonymous().post("/api/auth/email/confirm", Map.of("token", token)).expect(204);
        return shopper;
    }

    public String email() {
        return name + "@example.com";
    }

    /** The text of the one mail with that in its subject. */
    public String awaitMail(String partOfSubject) {
        List<String> texts = await().until(() -> mails(partOfSubject), found -> !found.isEmpty());
        assertThat(texts).hasSize(1);
        return texts.getFirst();
    }

    public List<String> mails(String partOfSubject) {
        return shop.admin()
                .get("/api/admin/inbox?limit=200")
                .expect(200)
                .body()
                .path("items")
                .valueStream()
                .filter(mail -> mail.path("to").asString().equals(email())
                        && mail.path("subject").asString().contains(partOfSubject))
                .map(mail -> mail.path("text").asString())
                .toList();
    }
}
