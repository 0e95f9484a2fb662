package dev.stampede.e2e.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.APIResponse;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import dev.stampede.e2e.shop.Cart;
import dev.stampede.e2e.shop.Product;
import dev.stampede.e2e.shop.Shop;
import java.util.ArrayList;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Nothing of a session outlives it, and a visitor's cart becomes the account's. */
class SessionTest {
    @RegisterExtension
    final Visitor visitor = new Visitor();

    @Test
    void aDemoLoginWithAPasswordOfItsOwnAsksForIt() {
        visitor.page.route(
                "**/api/auth/demo",
                route -> route.fulfill(new Route.FulfillOptions()
                        .setBody("{\"enabled\": true, \"logins\": [{\"username\": \"admin\"}]}")));
        visitor.open("/login");

        visitor.click("admin");

        visitor.sees("admin has a password of its own");
        assertThat(visitor.field("Name")).hasValue("admin");
        assertThat(visitor.field("Password")).isFocused();
    }

    @Test
    void aRenewalThatEndsAfterASignOutInAnotherTabSignsNobodyIn() {
        visitor.register();
        Page other = visitor.page.context().newPage();
        other.navigate("/#/cart");
        assertThat(other.locator("main")).containsText("Your cart is empty.");
        Route renewal = visitor.holdFirst("**/api/auth/refresh", () -> visitor.page.evaluate("""
                localStorage.session = JSON.stringify({...JSON.parse(localStorage.session), renewAt: 0});
                location.hash = "/orders";"""));
        APIResponse newTokens = renewal.fetch();
        visitor.expectRefusals(401);

        other.getByText("Sign out").click();
        renewal.fulfill(new Route.FulfillOptions().setResponse(newTokens));

        assertThat(visitor.link("Sign in")).isVisible();
        visitor.page.reload();
        assertThat(visitor.link("Sign in")).isVisible();
        assertThat(visitor.page.evaluate("localStorage.session")).isNull();
    }

    @Test
    void aRenewalThatAnotherTabHasWonSignsNobodyOut() {
        visitor.register();
        Object token = visitor.page.evaluate("JSON.parse(localStorage.session).refreshToken");
        Shop.SHARED
                .anonymous()
                .post("/api/auth/refresh", Map.of("refreshToken", token))
                .expect(200);
        visitor.expectRefusals(401);

        visitor.page.evaluate(
                "localStorage.session = JSON.stringify({...JSON.parse(localStorage.session), renewAt: 0})");
        visitor.open("/orders");

        visitor.sees("You have no orders yet.");
    }

    @Test
    void aCheckoutThatIsRetryingDoesNotOrderTheNextUsersCart() {
        Product product = Product.withStock(5, 100);
        visitor.page.clock().install();
        visitor.register();
        visitor.addToCart(product);
        visitor.open("/cart");
        var tries = new ArrayList<Route>();
        visitor.expectRefusals(503);
        visitor.page.route("**/api/orders", route -> {
            tries.add(route);
            route.fulfill(new Route.FulfillOptions()
                    .setStatus(503)
                    .setHeaders(Map.of("Retry-After", "600"))
                    .setBody("{}"));
        });
        visitor.page.waitForRequestFinished(
                new Page.WaitForRequestFinishedOptions()
                        .setPredicate(request -> request.url().endsWith("/api/orders")),
                () -> visitor.click("Check out"));

        visitor.click("Sign out");
        visitor.register();
        visitor.addToCart(product);
        visitor.page.clock().fastForward("16:00");
        visitor.open("/orders");

        visitor.sees("You have no orders yet.");
        assertThat(tries).hasSize(1);
        assertThat(visitor.field("Notices")).isEmpty();
    }

    @Test
    void aVisitorsCartJoinsTheAccountsOnceAndWithinItsLimits() {
        Product few = Product.withStock(5, 100);
        Product many = Product.withStock(2000, 1);
        String name = "returning " + few.id();
        visitor.register(name);
        Cart cart = new Cart(visitor.elsewhere()).with(few, 2).with(many, 998);
        visitor.click("Sign out");
        visitor.addToCart(few);
        visitor.addToCart(many);
        visitor.open("/cart");
        visitor.field("Quantity").last().fill("５");
        visitor.page.keyboard().press("Enter");
        visitor.sees("Total¥1.05");

        visitor.loseReplies("**/api/cart/items", 1);
        visitor.expectRefusals(409);
        visitor.link("Sign in to check out").click();
        signIn(name, "correct horse");

        visitor.sees("Total¥12.99");
        assertThat(visitor.field("Notices")).containsText("more than your cart can hold");
        visitor.page.reload();
        visitor.sees("Total¥12.99");
        assertThat(cart.contents()).isEqualTo(Map.of(few, 3, many, 999));
        visitor.page.goBack();
        assertThat(visitor.page).hasURL(Pattern.compile("#/cart$"));
    }

    @Test
    void aLookAlikeNameIsTakenAndALockoutSaysWhyAndHowLong() {
        visitor.expectRefusals(409);
        visitor.open("/register");
        visitor.field("Name").fill("admin" + Character.toString(0x3164));
        visitor.field("Password, of 8 characters or more").fill("correct horse");
        visitor.click("Create an account");
        visitor.sees("Somebody already has that name.");

        String name = "guessed " + UUID.randomUUID();
        IntStream.range(0, 10)
                .forEach(_ -> Shop.SHARED
                        .anonymous()
                        .post("/api/auth/login", Map.of("username", name, "password", "a guess"))
                        .expect(401));
        visitor.expectRefusals(429);
        visitor.link("I already have one").click();
        signIn(name, "another guess");
        visitor.sees("Too many wrong passwords for this name. Try again in ");
    }

    private void signIn(String name, String password) {
        visitor.field("Password").fill(password);
        visitor.field("Name").fill(name);
        visitor.click("Sign in");
    }
}
