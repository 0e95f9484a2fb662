package dev.stampede.e2e.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.e2e.shop.Answer;
import dev.stampede.e2e.shop.Shop;
import dev.stampede.testkit.Workspace;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class WebhooksPageTest {
    private static final String PATH = "/api/admin/webhooks";

    private final Shop shop = Shop.SHARED;
    private final String url = "http://127.0.0.1:" + Workspace.freePort() + "/hook";

    @RegisterExtension
    final Visitor admin = new Visitor();

    @AfterEach
    void deleteWebhooks() {
        webhooks().each("items", "id").forEach(id -> shop.admin().insist("DELETE", PATH + "/" + id, null));
    }

    @Test
    void aWebhookWhoseReplyIsLostIsMadeOnceAndItsSecretIsShown() {
        admin.signInAsAdmin();
        admin.open("/admin/webhooks");
        admin.loseReplies("**" + PATH, 1);
        admin.click("New webhook");
        admin.field("The receiver's address").fill(url);

        admin.confirm();

        assertThat(webhooks().each("items", "url")).containsOnlyOnce(url);
        admin.sees(shop.mysql
                .query("order", "SELECT secret FROM webhooks WHERE url = ?", url)
                .getFirst());
    }

    @Test
    void aWebhookThatIsOffSaysWhyAndANewAddressTurnsItOn() {
        String id = shop.admin().post(PATH, Map.of("url", url)).expect(201).text("id");
        String reason = "The receiver answered 410, so it wants no more messages.";
        String stored = "{\"code\": \"receiver_gone\", \"args\": {}}";
        shop.mysql.query("order", "UPDATE webhooks SET disabled_reason = ? WHERE id = ?", stored, id);
        admin.signInAsAdmin();
        admin.open("/admin/webhooks");
        assertThat(admin.row(url)).containsText(reason);

        admin.row(url).getByText("Change the address").click();
        admin.field("The receiver's address").fill(url + "/new");
        admin.confirm();

        assertThat(admin.row(url + "/new")).containsText("Turned on");
    }

    private Answer webhooks() {
        return shop.admin().get(PATH).expect(200);
    }
}
