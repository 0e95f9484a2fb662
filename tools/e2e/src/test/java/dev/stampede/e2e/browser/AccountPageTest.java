package dev.stampede.e2e.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.e2e.shop.Client;
import dev.stampede.e2e.shop.Product;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A shopper looks after their account. */
class AccountPageTest {

    private final String name = "owner" + System.nanoTime();

    @RegisterExtension
    final Visitor visitor = new Visitor();

    @RegisterExtension
    final Visitor admin = new Visitor();

    @Test
    void anAddressIsConfirmedAndThenResetsAForgottenPassword() {
        visitor.register(name);
        visitor.link(name).click();
        visitor.click("Add an e-mail address");
        visitor.field("E-mail address").fill(name + "@example.com");
        visitor.field("Current password").fill("correct horse");
        visitor.confirm();
        visitor.sees("Follow the link that we are mailing to " + name);
        admin.signInAsAdmin();
        admin.open("/admin/inbox");
        visitor.page.navigate(linkInInbox("Confirm your"));
        visitor.sees("Your e-mail address is confirmed.");

        visitor.click("Sign out");
        visitor.link("Sign in").click();
        visitor.link("Forgot your password?").click();
        visitor.field("E-mail address").fill(name + "@example.com");
        visitor.click("Send the link");
        visitor.sees("a link is on its way");
        visitor.page.navigate(linkInInbox("Reset your"));
        setPassword("battery staple");
        signIn("battery staple");
    }

    @Test
    void aNewPasswordEndsALoginElsewhereWhoseCartThenAsksToSignIn() {
        visitor.register(name);
        visitor.addToCart(Product.withStock(5, 100));
        visitor.open("/cart");
        visitor.sees("Check out");
        Client ended = visitor.elsewhere();
        admin.open("/login");
        admin.field("Name").fill(name);
        admin.field("Password").fill("correct horse");
        admin.click("Sign in");
        admin.link(name).click();
        admin.click("Change the password");
        admin.field("Current password").fill("correct horse");
        admin.field("New password, of 8 characters or more").fill("battery staple");
        admin.field("Show the password").check();
        assertThat(admin.field("New password, of 8 characters or more")).hasJSProperty("type", "text");
        visitor.expectRefusals(401);
        admin.confirm();
        await().until(() -> ended.get("/api/cart").status() == 401);

        visitor.button("Check out").dispatchEvent("click");

        visitor.sees("Your login has ended.");
        signIn("battery staple");
        visitor.sees("Teapot");
    }

    @Test
    void theAdminMakesALinkAndTheOwnerErasesTheAccount() {
        visitor.register(name);
        visitor.click("Sign out");
        admin.signInAsAdmin();
        admin.link("admin").click();
        admin.sees("its password is a setting of the shop");
        admin.open("/admin/accounts?q=" + name);
        admin.click("Reset the password");
        admin.click("Make a link");
        visitor.page.navigate(admin.page.locator("dialog textarea").inputValue());
        setPassword("battery staple");
        signIn("battery staple");

        visitor.link(name).click();
        visitor.click("Erase the account");
        visitor.field("Current password").fill("battery staple");
        visitor.confirm();

        assertThat(visitor.page.locator(".notices")).containsText("Your account is erased.");
        assertThat(visitor.link("Sign in")).isVisible();
    }

    private String linkInInbox(String subject) {
        return admin.page
                .locator("article:has-text('" + name + "@'):has-text('" + subject + "') a")
                .innerText();
    }

    private void setPassword(String password) {
        visitor.field("New password, of 8 characters or more").fill(password);
        visitor.click("Save");
        visitor.sees("Your password is changed.");
        visitor.page.locator("main a.primary").click();
    }

    private void signIn(String password) {
        visitor.field("Name").fill(name);
        visitor.field("Password").fill(password);
        visitor.click("Sign in");
        assertThat(visitor.button("Sign out")).isVisible();
    }
}
