package dev.stampede.e2e.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Route;
import dev.stampede.e2e.shop.Order;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Shop;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A sale's page says what is true now, and a waiter hears of their turn on any page. */
class SalePageTest {
    private final Shop shop = Shop.SHARED;

    @RegisterExtension
    final Visitor visitor = new Visitor();

    @Test
    void aWaiterOnAnotherPageSeesTheirPlaceAndThenTheirTurn() {
        Sale sale = Sale.withStock(1);
        Order winner = Order.in(sale, shop.newBuyer());
        visitor.register();
        visitor.open("/sales/" + sale.id());
        visitor.click("Join the line");
        visitor.link("Shop").click();
        assertThat(visitor.field("Notices")).containsText("You are number 1 in line");

        winner.cancel().expect(200);

        assertThat(visitor.page).hasTitle("It's your turn! · On the shelves · Stampede");
        visitor.link("Pay now").click();
        visitor.click("Cancel the order");
        visitor.confirm();
        assertThat(visitor.page).hasTitle("Your order · Stampede");
    }

    @Test
    void aDrawThatOpensLaterSaysWhenAndAnEndedSaleHasNothingLeft() {
        Instant now = Instant.now();
        Sale sale = Sale.withStock(2, "lineOpensAt", now.plusSeconds(600), "startsAt", now.plusSeconds(1200));
        visitor.register();
        visitor.open("/sales/" + sale.id());
        visitor.sees("The draw opens at");

        sale.close();

        visitor.sees("The sale has ended.");
        assertThat(visitor.page.getByText("2 of 2 left")).hasCount(0);
    }

    @Test
    void anEntryInADrawIsNotRepeatedOnceThePriceHasRisen() {
        Sale sale = openDraw();
        Route entry = visitor.holdFirst("**/purchases", () -> visitor.click("Join the line"));

        raisePrice(sale);
        visitor.expectRefusals(503);
        entry.fulfill(new Route.FulfillOptions().setStatus(503).setBody("{}"));

        visitor.sees("The sale's product or price has just changed, so you are not in line.");
        assertThat(sale.ticketStatuses(visitor.elsewhere())).isEmpty();
    }

    @Test
    void anEntryThatArrivesAfterThePriceHasRisenIsTakenBack() {
        Sale sale = openDraw();
        Route entry = visitor.holdFirst("**/purchases", () -> visitor.click("Join the line"));

        raisePrice(sale);
        entry.resume();

        visitor.sees("The sale's product or price has just changed, so you are not in line.");
        assertThat(sale.ticketStatuses(visitor.elsewhere())).containsExactly("left");
        visitor.click("Join the line");
        visitor.sees("You are in the draw");
        assertThat(visitor.page.getByText("has just changed")).hasCount(0);
    }

    @Test
    void soldOutIsForgottenOnceAUnitIsBack() {
        Sale sale = Sale.withStock(1, "limitPerBuyer", 2);
        visitor.register();
        visitor.open("/sales/" + sale.id());
        Route purchase = visitor.holdFirst("**/purchases", () -> visitor.click("Buy now"));
        assertThat(visitor.button("More")).hasCount(0);
        Order winner = Order.in(sale, shop.newBuyer());
        visitor.expectRefusals(409);
        purchase.resume();
        visitor.sees("Just sold out.");

        winner.cancel().expect(200);

        visitor.sees("1 of 1 left");
        assertThat(visitor.page.getByText("Just sold out.")).hasCount(0);
    }

    @Test
    void withALimitOfTwoTheOlderTicketStaysWhenItEnds() {
        Sale sale = Sale.withStock(5, "limitPerBuyer", 2);
        visitor.register();
        Order older = Order.in(sale, visitor.elsewhere());
        Order.in(sale, visitor.elsewhere());
        visitor.open("/sales/" + sale.id());

        older.cancel().expect(200);

        visitor.sees("Buy now");
        visitor.sees("This order was cancelled.");
        visitor.sees("It's yours, once you pay");
        assertThat(visitor.elsewhere().get("/api/tickets").each("items", "status"))
                .containsExactly("ordered");
    }

    @Test
    void theHomePageListsItsSalesWhileRedisIsDown() {
        Sale.withStock(1);
        shop.redis.kill();
        try {
            visitor.expectRefusals(503);
            visitor.open("/");
            visitor.sees("Buying is paused for a moment");
            assertThat(visitor.page.locator("a.tile[href^='#/sales/']").first()).isVisible();
        } finally {
            shop.heal();
        }
    }

    private Sale openDraw() {
        Instant now = Instant.now();
        Sale sale = Sale.withStock(1, "lineOpensAt", now.minusSeconds(60), "startsAt", now.plusSeconds(1200));
        visitor.register();
        visitor.open("/sales/" + sale.id());
        return sale;
    }

    private void raisePrice(Sale sale) {
        visitor.expectRefusals(503); // The page may ask in the moment that the sale is loaded anew.
        shop.admin()
                .insist("PATCH", "/api/admin/sales/" + sale.id(), Map.of("priceCents", 99_900))
                .expect(200);
        visitor.sees("¥999.00");
    }
}
