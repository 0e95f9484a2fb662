package dev.stampede.e2e.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.Route;
import dev.stampede.e2e.shop.Product;
import dev.stampede.e2e.shop.Sale;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A shopper who is quicker than the shop, and a shop that is quicker than a double click. */
class QuickClicksTest {

    @RegisterExtension
    final Visitor visitor = new Visitor();

    private final List<String> urls = new ArrayList<>();

    QuickClicksTest() {
        visitor.page.onRequest(request -> urls.add(request.url()));
    }

    @Test
    void everyQuickClickOnAQuantityCounts() {
        openCartWithOneUnit();

        IntStream.range(0, 5).forEach(_ -> visitor.button("More").press("Enter"));

        visitor.sees("Total¥6.00");

        // And clicks that come just as the shop's answer is drawn, which the count in the header shows.
        visitor.button("More").evaluate("""
                more => {
                  let left = 4;
                  const header = document.querySelector("header");
                  const saved = () => header.querySelector(".bubble")?.textContent;
                  const shown = document.querySelector(".stepper input");
                  const click = () => saved() === shown.value && left-- > 0 && more.click();
                  new MutationObserver(click).observe(header, { characterData: true, childList: true, subtree: true });
                  click();
                }""");

        visitor.sees("Total¥10.00");
        visitor.click("Check out");
        visitor.giveAddress();
        visitor.sees("Pay ¥10.00 with WeChat");
    }

    @Test
    void aLineThatIsRemovedWhileItsQuantityIsBeingSavedStaysRemoved() {
        openCartWithOneUnit();
        Route save = addOneAndHoldItsSave();

        visitor.click("More");
        visitor.click("Remove");
        visitor.page.waitForResponse(reply -> reply.request().method().equals("PUT"), save::resume);

        visitor.sees("Your cart is empty.");
        visitor.page.reload();
        visitor.sees("Your cart is empty.");
    }

    @Test
    void checkoutWaitsForAQuantityThatIsBeingSaved() {
        openCartWithOneUnit();
        Route save = addOneAndHoldItsSave();

        visitor.click("Check out");
        save.resume();

        visitor.giveAddress();
        visitor.sees("Pay ¥2.00 with WeChat");
    }

    @Test
    void aCartThatIsOpenedWhileAChangeIsBeingSavedWaitsForIt() {
        openCartWithOneUnit();
        Route save = addOneAndHoldItsSave();
        visitor.link("Orders").click();
        visitor.sees("Your orders");
        urls.clear();

        visitor.page.goBack();
        visitor.sees("Your cartLoading…");
        assertThat(urls).noneMatch(url -> url.endsWith("/api/cart"));
        save.resume();

        visitor.sees("Total¥2.00");
    }

    @Test
    void aQuantityThatIsRefusedGoesBackAndWhatCountedOnItIsNotSent() {
        openCartWithOneUnit();
        visitor.expectRefusals(409);
        Route save = addOneAndHoldItsSave();
        visitor.click("More");
        visitor.sees("Total¥3.00");
        visitor.click("Check out");

        save.fulfill(new Route.FulfillOptions().setStatus(409).setBody("{\"code\": \"cart_full\"}"));

        visitor.sees("Total¥1.00Check outYour cart is full.");
        visitor.click("Check out");
        visitor.giveAddress();
        visitor.sees("Pay ¥1.00 with WeChat");
    }

    @Test
    void aDoubleClickDoesNotAgreeToANewPrice() {
        openCartWithOneUnit().edit("priceCents", 200);
        visitor.expectRefusals(409);

        clickInSeries("Check out", 1);
        visitor.sees("Total¥2.00Check outA price has changed.");
        clickInSeries("Check out", 2);

        leaveAndExpectOneRequestTo("/api/orders");
    }

    @Test
    void aSeriesOfClicksBuysOnceThoughItBeganTooEarlyAndOutlastsTheAnswer() {
        Sale sale = Sale.withStock(5, "limitPerBuyer", 5);
        visitor.register();
        visitor.open("/sales/" + sale.id());
        visitor.page.locator("h1").click();

        clickInSeries("Buy now", 2);
        visitor.sees("Where shall we send it?");
        clickInSeries("Buy now", 3);

        leaveAndExpectOneRequestTo("/purchases");
        visitor.page.goBack();
        visitor.click("Buy now");
        visitor.sees("3 of 5 left");
    }

    private void clickInSeries(String button, int number) {
        visitor.button(button).hover();
        visitor.page.mouse().down(new Mouse.DownOptions().setClickCount(number));
        visitor.page.mouse().up(new Mouse.UpOptions().setClickCount(number));
    }

    /** By the time another page is drawn, whatever the clicks asked for has been sent. */
    private void leaveAndExpectOneRequestTo(String path) {
        visitor.link("Orders").click();
        visitor.sees("Your orders");
        assertThat(urls).filteredOn(url -> url.endsWith(path)).hasSize(1);
    }

    private Product openCartWithOneUnit() {
        Product product = Product.withStock(10, 100);
        visitor.register();
        visitor.addToCart(product);
        visitor.link("Go to your cart").click();
        visitor.sees("Total¥1.00");
        return product;
    }

    private Route addOneAndHoldItsSave() {
        return visitor.holdFirst("**/api/cart/items/*", () -> visitor.click("More"));
    }
}
