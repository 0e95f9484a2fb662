package dev.stampede.e2e.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.AriaRole;
import dev.stampede.e2e.shop.Order;
import dev.stampede.e2e.shop.Product;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Shop;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** On a small phone, the pages say what is about to happen and what has happened. */
class ShopperHintsTest {

    private final Shop shop = Shop.SHARED;

    @RegisterExtension
    final Visitor visitor = new Visitor(new Browser.NewContextOptions().setViewportSize(375, 600));

    private final Locator notices = visitor.page.locator(".notices");

    @Test
    void aTurnIsInSightOnAScrolledPageAndSaysWhenItHasPassed() {
        Sale sale = Sale.withStock(1);
        Sale ending = Sale.withStock(1);
        Order first = Order.in(sale, shop.newBuyer());
        Order.in(ending, shop.newBuyer());
        visitor.register();
        var mine = new Order(visitor.elsewhere(), sale.join(visitor.elsewhere()).text("id"));
        ending.join(visitor.elsewhere());
        visitor.open("/products");
        assertThat(notices.getByText("number 1 in line")).hasCount(2);
        visitor.page.locator("footer").scrollIntoViewIfNeeded();

        first.cancel();
        assertThat(notices.getByText("It's your turn!")).isInViewport();
        mine.set("pay_by = created_at");
        ending.close();

        // One is shown at a time.
        assertThat(notices.getByText(Pattern.compile("your turn!|in line"))).hasCount(0);
        var told = new ArrayList<String>();
        while (told.size() < 2) {
            told.add(notices.locator(".warning span").innerText());
            visitor.button("Dismiss").click();
            assertThat(notices).not().containsText(told.getLast());
        }
        assertThat(String.join(" ", told)).contains("Your turn has passed", "The sale ended before your turn came.");
        assertThat(notices).isEmpty();
    }

    @Test
    void theNextPageShowsAPlaceThatWasTakenElsewhereWhileAReplyWasLate() {
        Sale sale = Sale.withStock(1);
        Order.in(sale, shop.newBuyer());
        visitor.holdFirst("**/api/tickets", visitor::register);
        sale.join(visitor.elsewhere());

        visitor.open("/products");

        assertThat(notices).containsText("number 1 in line");
    }

    @Test
    void aDirectPurchaseIsNoTurnAndItsSizeCountsOnlyWhileItLasts() {
        List<Sale> sizes = sizes(Instant.now().minusSeconds(60));
        visitor.register();
        visitor.open("/sales/" + sizes.getFirst().id());
        assertThat(visitor.page.locator(".buy .what")).hasText("EU 41 · ¥9.90");
        assertThat(visitor.page.locator(".buy .what")).isInViewport();
        visitor.click("Buy now");
        assertThat(visitor.page.locator(".card:has-text('once you pay')")).containsText("EU 41 × 1");
        assertThat(visitor.field("Phone")).hasAttribute("type", "tel");

        visitor.link("EU 42").click();
        assertThat(notices).containsText("Waiting for your payment:");
        visitor.sees("What you have in EU 41 counts");
        assertThat(visitor.button("Buy now")).hasCount(0);
        new Order(visitor.elsewhere(), sizes.getFirst().liveOrders("id").getFirst()).set("pay_by = created_at");

        assertThat(visitor.button("Buy now")).isVisible();
        assertThat(visitor.page.locator("main")).not().containsText("What you have in");
    }

    @Test
    void aSizeInADrawIsChangedWithOneClick() {
        List<Sale> sizes = sizes(Instant.now().plusSeconds(600));
        visitor.register();
        visitor.open("/sales/" + sizes.getFirst().id());
        visitor.click("Join the line");
        visitor.sees("You are in the draw");

        visitor.link("EU 42").click();
        visitor.sees("You give up your place for EU 41");
        visitor.click("Change to this size");

        visitor.sees("You are in the draw");
        assertThat(sizes).map(sale -> sale.show().number("waiting")).containsExactly(0, 1);
        assertThat(notices).isEmpty();
    }

    @Test
    void aChangeOfSizeThatComesTooLateStillGetsAPlace() {
        List<Sale> sizes = sizes(Instant.now().minusSeconds(60));
        sellOut(sizes.getFirst());
        visitor.register();
        visitor.open("/sales/" + sizes.getFirst().id());
        visitor.click("Join the line");
        visitor.sees("number 1");
        visitor.link("EU 42").click();

        Route purchase = visitor.holdFirst("**/purchases", () -> visitor.click("Change to this size"));
        sellOut(sizes.getLast());
        purchase.resume();

        await().untilAsserted(() ->
                assertThat(sizes).map(sale -> sale.show().number("waiting")).containsExactly(0, 1));
    }

    @Test
    void aSizeBoughtOnAnotherDeviceExplainsTheRefusal() {
        List<Sale> sizes = sizes(Instant.now().minusSeconds(60));
        visitor.register();
        visitor.open("/sales/" + sizes.getLast().id());
        assertThat(visitor.button("Buy now")).isVisible();

        visitor.expectRefusals(409);
        Route purchase = visitor.holdFirst("**/purchases", () -> visitor.click("Buy now"));
        visitor.elsewhere()
                .post("/api/sales/" + sizes.getFirst().id() + "/purchases", null)
                .expect(202);
        purchase.resume();

        visitor.sees("What you have in EU 41 counts");
    }

    private void sellOut(Sale sale) {
        while (sale.show().number("available") > 0) {
            shop.newBuyer().post("/api/sales/" + sale.id() + "/purchases", null).expect(202);
        }
    }

    @Test
    void anInvitationCodeIsSentOnceAndTheFocusStays() {
        Sale sale = Sale.withStock(1, "inviteOnly", true);
        String code = shop.admin()
                .post("/api/admin/sales/" + sale.id() + "/invitations", Map.of("count", 1))
                .body()
                .at("/codes/0")
                .asString();
        visitor.register();
        IntStream.range(0, 10)
                .forEach(_ ->
                        visitor.elsewhere().post("/api/sales/" + sale.id() + "/invitation", Map.of("code", "guess")));
        visitor.open("/sales/" + sale.id());
        visitor.sees("The shop gives out the codes");
        visitor.expectRefusals(429);
        visitor.field("Your invitation code").fill(code);
        visitor.click("Use the code");
        visitor.sees("You have tried too many codes.");

        shop.redis.commands().del("sale:{guesses}:" + visitor.elsewhere().accountId());
        visitor.click("Use the code");

        assertThat(visitor.page.getByText("Your code is accepted.")).isFocused();
    }

    @Test
    void theCartTakesWhatIsInStockAndATypedQuantityChecksOut() {
        visitor.register();
        visitor.open("/products/" + Product.withStock(3, 100).id());
        visitor.sees("3 in stock");
        visitor.field("Quantity").fill("10");
        visitor.click("Add to cart");
        visitor.sees("Added. Quantity: 3. Your cart has all 3 that you can buy.");
        assertThat(visitor.button("Add to cart")).isDisabled();

        visitor.open("/cart");
        visitor.sees("¥3.00");
        visitor.field("Quantity").fill("2");
        visitor.click("Check out");
        visitor.sees("Teapot 茶壶 × 2");
        visitor.click("Cancel the order");
        visitor.confirm();
        visitor.click("Put these back in the cart");
        visitor.sees("These are in your cart.");
        visitor.page.reload();
        visitor.sees("These are in your cart.");

        visitor.click("Sign out");
        assertThat(visitor.page).hasURL(Pattern.compile("#/$"));
    }

    @Test
    void aBuyerWhoComesBackFromPayingIsToldThatItIsBeingChecked() {
        visitor.register();
        visitor.open(
                "/orders/" + Order.in(Sale.withStock(1), visitor.elsewhere()).id());
        visitor.giveAddress();
        visitor.page.getByText("with WeChat").click();
        Page phone = visitor.page
                .context()
                .waitForPage(() -> visitor.link("Pay in the sandbox").click());

        visitor.page.reload();
        visitor.sees("We are checking your payment");
        assertThat(visitor.button("Cancel the order")).hasCount(0);
        phone.getByRole(AriaRole.BUTTON).click();
        visitor.page.bringToFront();

        assertThat(visitor.page.getByText("Paid. Thank you!")).isFocused();
    }

    @Test
    void backKeepsThePlaceInTheList() {
        visitor.open("/products");
        Locator tile = visitor.page.locator(".tile:has-text('Vacuum flask')");
        tile.scrollIntoViewIfNeeded();
        tile.click();
        visitor.sees("Keeps 500 ml hot");

        visitor.page.goBack();

        assertThat(tile).isInViewport();
    }

    /** Sales of the demo's shoe in EU 41 and EU 42. */
    private List<Sale> sizes(Instant start) {
        List<String> ids = shop.anonymous().get("/api/products?variantOf=4").each("items", "id");
        Instant lineOpens = Instant.now().minusSeconds(120);
        Sale first = Sale.withStock(2, "productId", ids.get(0), "startsAt", start, "lineOpensAt", lineOpens);
        return List.of(
                first,
                Sale.withStock(
                        2,
                        "productId",
                        ids.get(1),
                        "startsAt",
                        start,
                        "lineOpensAt",
                        lineOpens,
                        "sharesLimitWith",
                        first.id()));
    }
}
