package dev.stampede.e2e.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Route;
import dev.stampede.e2e.shop.Cart;
import dev.stampede.e2e.shop.Product;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The cart's page, when the cart changes somewhere else and when replies are lost or late. */
class CheckoutPageTest {
    @RegisterExtension
    final Visitor visitor = new Visitor();

    private final Product product = Product.withStock(10, 100);

    @Test
    void anOldPageNeitherBuysNorOverwritesWhatItHasNotShown() {
        Product samePrice = Product.withStock(10, 100);
        samePrice.edit("name", "Size L");
        Cart cart = openCart();
        visitor.expectRefusals(409);
        cart.with(samePrice, 1).buyer().insist("DELETE", "/api/cart/items/" + product.id(), null);

        visitor.click("Check out");
        visitor.sees("Your cart was changed somewhere else.");
        visitor.sees("Size L");
        cart.with(samePrice, 5);
        visitor.click("More");
        visitor.sees("Total¥5.00");
        cart.with(samePrice, 7);
        // The press of a click brings the window to the front.
        visitor.button("Check out").hover();
        visitor.page.mouse().down();
        visitor.page.evaluate("dispatchEvent(new Event('focus'))");
        visitor.sees("Total¥7.00");
        visitor.page.mouse().up();
        visitor.sees("Check outYour cart was changed somewhere else.");

        assertThat(samePrice.available()).isEqualTo(10);
    }

    @Test
    void aLineSaysWhenItIsShortDearerOrOffSale() {
        openCart();
        product.edit("priceCents", 300);
        visitor.field("Quantity").fill(" 12");
        visitor.page.keyboard().press("Enter");
        visitor.sees("Only 10 left");
        seesOnReturning("It cost ¥1.00 when you added it.");
        assertThat(visitor.page.locator(".subtotal")).hasText("¥36.00");
        product.edit("onSale", false);
        seesOnReturning("That product is no longer on sale.");
    }

    @Test
    void aLostAddCountsOnceAndALostCheckoutShowsItsOrder() {
        visitor.page.clock().install();
        visitor.loseReplies("**/api/cart/items", 1);
        openCart();
        visitor.loseReplies("**/api/orders", 100);

        visitor.click("Check out");
        Locator found = visitor.page.getByText("These orders wait for your payment");
        await().pollInSameThread().until(() -> {
            visitor.page.clock().fastForward(2000);
            return found.isVisible();
        });

        assertThat(visitor.link("Teapot 茶壶 × 1")).isVisible();
        assertThat(product.available()).isEqualTo(9);
    }

    @Test
    void aLateReplyLeavesTheShopperWhereTheyAreAndACancelledOrderGoesBackInTheCart() {
        openCart();
        Route checkout = visitor.holdFirst("**/api/orders", () -> visitor.click("Check out"));
        visitor.link("Shop").click();
        visitor.sees("On the shelves");
        checkout.resume();

        Locator notice = visitor.link("Your order is placed, and waits for your payment.");
        assertThat(notice).isVisible();
        visitor.sees("On the shelves");
        notice.click();
        visitor.click("Cancel the order");
        visitor.confirm();
        visitor.click("Put these back in the cart");
        visitor.link("Go to your cart").click();
        visitor.sees("Total¥1.00");

        visitor.link("Orders").click();
        visitor.link("Paid").click();
        visitor.sees("Nothing here.");
        visitor.link("Cancelled").click();
        visitor.sees("Teapot 茶壶 × 1");
    }

    /** Returns to the tab again and again, because a cart's prices may be a second old. */
    private void seesOnReturning(String text) {
        await().pollInSameThread().pollInterval(Duration.ofMillis(500)).until(() -> {
            visitor.page.evaluate("dispatchEvent(new Event('focus'))");
            return visitor.page.getByText(text).isVisible();
        });
    }

    private Cart openCart() {
        visitor.register();
        visitor.addToCart(product);
        visitor.link("Go to your cart").click();
        visitor.sees("Total¥1.00");
        return new Cart(visitor.elsewhere());
    }
}
