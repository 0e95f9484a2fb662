package dev.stampede.e2e.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Locator;
import dev.stampede.e2e.shop.Cart;
import dev.stampede.e2e.shop.Client;
import dev.stampede.e2e.shop.Order;
import dev.stampede.e2e.shop.Product;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Shop;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The admin's pages send no parcel to the wrong place, and sell no unit that is gone. */
class AdminOrdersTest {
    private final Shop shop = Shop.SHARED;
    private final Sale sale = Sale.withStock(1);

    @RegisterExtension
    final Visitor admin = new Visitor();

    @RegisterExtension
    final Visitor shopper = new Visitor();

    @Test
    void aShippedUnitIsSoldAgainOnlyOnceItHasComeBack() {
        Order order = paidOrder(shop.newBuyer());
        ship(order, "SF1");
        openOrders("");
        admin.click("Refund");
        admin.page.locator("dialog [type=submit]").click();
        Locator question = admin.page.locator("dialog select");
        assertThat(question).isFocused();
        question.selectOption("No, they are gone");
        admin.confirm();
        order.awaitStatus("refunded");

        admin.open("/admin/sales/" + sale.id());
        admin.sees("On sale0Queued0Unpaid0Paid0Gone1");
        admin.sees("Reserved1Ordered1Paid0");

        admin.page.goBack();
        admin.sees("The goods did not come back.");
        admin.click("The goods came back");
        admin.confirm();
        assertThat(admin.button("The goods came back")).hasCount(0);
        await().until(() -> sale.show().number("available") == 1);
    }

    @Test
    void aRefundKeepsAUnitGoneThatWasShippedWhileItsDialogWasOpen() {
        Order order = paidOrder(shop.newBuyer());
        openOrders("");
        admin.click("Refund");

        ship(order, "SF1");
        admin.confirm();

        admin.sees("The goods did not come back.");
        order.awaitStatus("refunded");
        assertThat(sale.settle().number("gone")).isEqualTo(1);
    }

    @Test
    void anAddressThatChangesWhileShipIsOpenIsShownBeforeAnythingIsSaved() {
        Order order = paidOrder(shop.newBuyer());
        openOrders("&status=to-ship");
        admin.click("Ship");
        fillParcel("SF-MOVED");
        assertThat(dialog()).containsText("1 Tea Road");

        sendTo(order, "2 Silk Road");
        admin.expectRefusals(409);
        admin.click("Save");

        assertThat(dialog()).containsText("The buyer has changed the address");
        assertThat(dialog()).containsText("2 Silk Road");
        assertThat(trackingNumberOf(order)).isEmpty();
        admin.confirm();
        assertThat(trackingNumberOf(order)).isEqualTo("SF-MOVED");
    }

    @Test
    void anotherAdminsTrackingNumberIsReplacedOnlyAfterItWasShown() {
        Order order = paidOrder(shop.newBuyer());
        openOrders("&status=to-ship");
        admin.click("Ship");
        fillParcel("MINE");

        ship(order, "THEIRS");
        admin.expectRefusals(409);
        admin.click("Save");

        admin.sees("Nothing here.");
        assertThat(dialog()).containsText("Shipped: SF Express THEIRS");
        assertThat(dialog()).containsText("yours was not saved");
        assertThat(trackingNumberOf(order)).isEqualTo("THEIRS");
        admin.confirm();
        assertThat(trackingNumberOf(order)).isEqualTo("MINE");
    }

    @Test
    void afterARestoreTheAdminRecordsWhatHasLeftAndLiftsTheHold() {
        sale.restock(1, "second").expect(200);
        Order left = paidOrder(shop.newBuyer());
        Order waiting = paidOrder(shop.newBuyer());
        shop.mysql.query(
                "order", "INSERT INTO restores (restored_at, payments_marked, on_hold) VALUES (NOW(3), TRUE, TRUE)");
        try {
            openOrders("&status=held");
            admin.sees("Shipping and webhooks are on hold.");
            assertThat(admin.row("On hold")).hasCount(2);
            assertThat(admin.button("Ship")).hasCount(0);
            admin.row(left.id()).getByText("Record a parcel that has left").click();
            fillParcel("SF1");
            admin.confirm();
            assertThat(trackingNumberOf(left)).isEqualTo("SF1");

            admin.field("Status").selectOption("Paid, not shipped");
            admin.sees("Nothing here.");
            admin.click("Lift the hold");
            admin.confirm();

            assertThat(admin.row(waiting.id())).containsText("Ship");
            assertThat(admin.row(left.id())).hasCount(0);
            assertThat(admin.button("Lift the hold")).hasCount(0);
        } finally {
            shop.mysql.query("order", "DELETE FROM restores");
        }
    }

    @Test
    void blockingCancelsTheUnpaidOrdersOfThatAccountAloneAndMarksItsPaidOnes() {
        String name = "bot" + System.nanoTime();
        shopper.register(name);
        Order paid = paidOrder(shopper.elsewhere());
        Product product = Product.withStock(5, 100);
        new Cart(shopper.elsewhere()).with(product, 1).order();
        new Cart(shopper.elsewhere()).with(product, 2).order();
        Order others = new Cart(shop.newBuyer()).with(product, 1).order();
        admin.signInAsAdmin();
        admin.open("/admin/accounts?q=" + name);

        admin.click("Block");
        admin.confirm();

        admin.sees("Unpaid orders of " + name + " that were cancelled: 2.");
        await().until(() -> product.available() == 4);
        assertThat(others.status()).isEqualTo("unpaid");
        admin.row(name)
                .getByText("Orders", new Locator.GetByTextOptions().setExact(true))
                .click();
        assertThat(admin.row(paid.id())).containsText("Blocked buyer");
        admin.click("Ship");
        assertThat(dialog()).containsText("Blocked buyer");
    }

    @Test
    void theAdminReconcilesTodaysBillAndDealsWithAPaymentThatHasNoOrder() {
        paidOrder(shop.newBuyer());
        String trade = "T" + System.nanoTime();
        shop.mysql.query("order", """
                INSERT INTO mismatches (reason, trade_number, refund_number, transaction_id, amount_cents, paid_cents, occurred_at)
                VALUES ('NO_ORDER', ?, '', '4200000000202601010000000001', 1234, 1234, NOW())""", trade);
        admin.signInAsAdmin();
        admin.open("/admin/payments");
        assertThat(admin.row(trade)).containsText("¥12.34");

        admin.click("Reconcile now");
        admin.confirm();
        admin.sees("is reconciled.");
        assertThat(admin.page.getByText("Payments and refunds in it: 0.")).hasCount(0);

        admin.row(trade).locator("button").click();
        admin.confirm();
        assertThat(admin.row(trade)).hasCount(0);
    }

    private Order paidOrder(Client buyer) {
        Order order = Order.in(sale, buyer);
        sendTo(order, "1 Tea Road");
        return order.paid();
    }

    private static void sendTo(Order order, String street) {
        var address = Map.of(
                "name", "张三", "phone", "138 0013 8000", "country", "中国", "region", "", "city", "杭州", "street", street);
        order.buyer().insist("PUT", order.path() + "/address", address).expect(200);
    }

    /** As another admin does. */
    private void ship(Order order, String trackingNumber) {
        shop.admin()
                .post(
                        "/api/admin/orders/" + order.id() + "/shipment",
                        Map.of("carrier", "SF Express", "trackingNumber", trackingNumber))
                .expect(200);
    }

    private static String trackingNumberOf(Order order) {
        return order.show().body().path("shipment").path("trackingNumber").asString("");
    }

    private void openOrders(String moreFilters) {
        admin.signInAsAdmin();
        admin.open("/admin/orders?saleId=" + sale.id() + moreFilters);
    }

    private void fillParcel(String trackingNumber) {
        admin.field("Carrier").fill("SF Express");
        admin.field("Tracking number").fill(trackingNumber);
    }

    private Locator dialog() {
        return admin.page.locator("dialog");
    }
}
