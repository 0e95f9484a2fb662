package dev.stampede.e2e.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Request;
import com.microsoft.playwright.Route;
import dev.stampede.e2e.shop.Order;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Sandbox;
import dev.stampede.e2e.shop.Shop;
import java.util.ArrayList;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PaymentPageTest {
    @RegisterExtension
    final Visitor phone = new Visitor(new Browser.NewContextOptions()
            .setViewportSize(390, 800)
            .setUserAgent("Mozilla/5.0 (Linux; Android 15) Mobile Safari/537.36"));

    @RegisterExtension
    final Visitor admin = new Visitor();

    @AfterEach
    void reset() {
        Sandbox.reset();
    }

    @Test
    void aBuyerWithOnlyAPhonePaysAndComesBackEvenAfterLookingAtTheQrCode() {
        Sale sale = buy();
        phone.click("Show a QR code");
        assertThat(phone.field("QR code")).isVisible();

        Request link = phone.page.waitForRequest("**/sandbox/h5*", () -> phone.click("Pay ¥9.90 with WeChat"));
        assertThat(link.headerValue("Referer")).isEqualTo(Shop.SHARED.gateway(0).url() + "/");
        phone.click("Pay");

        phone.sees("Paid. Thank you!");
        assertThat(sale.settle().number("paid")).isEqualTo(1);
    }

    @Test
    void thePageSaysThatItIsWaitingAndGetsItsCodeByItself() {
        buy();
        Sandbox.faults(Map.of("errorRate", 1, "errorCalls", "prepay"));
        phone.expectRefusals(503);

        phone.click("Show a QR code");
        phone.sees("Waiting for your payment code");
        Sandbox.faults(Map.of());

        assertThat(phone.field("QR code")).isVisible();
        assertThat(phone.page.getByText("Waiting for your payment code")).hasCount(0);
    }

    @Test
    void thePageSaysThatItIsWaitingWhileItsRequestIsInTheQueue() {
        buy();
        var held = new ArrayList<Route>();
        phone.page.route("**/payment", held::add);

        phone.click("Show a QR code");
        phone.sees("Waiting for your payment code");
        held.getFirst().resume();

        assertThat(phone.field("QR code")).isVisible();
        assertThat(phone.page.getByText("Waiting for your payment code")).hasCount(0);
    }

    @Test
    void thePageDoesNotWaitForACodeThatTheProviderHasRefused() {
        buy();
        phone.expectRefusals(503);
        phone.page.route(
                "**/payment",
                route -> route.fulfill(
                        new Route.FulfillOptions().setStatus(503).setBody("{\"code\": \"provider_refused\"}")));

        phone.click("Show a QR code");

        phone.sees("The time to pay keeps running.");
        assertThat(phone.page.getByText("Waiting for your payment code")).hasCount(0);
    }

    @Test
    void whileTheProviderFailsACancelledOrOverdueOrderHasNoCode() {
        Sale sale = buy();
        phone.click("Show a QR code");
        String sandboxPage = phone.link("Pay in the sandbox").getAttribute("href");
        var order = new Order(phone.elsewhere(), sale.liveOrders("id").getFirst());
        Sandbox.faults(Map.of("errorRate", 1));
        order.set("pay_by = '2000-01-01'");
        phone.sees("The time to pay has run out.");
        assertThat(phone.field("QR code")).hasCount(0);
        order.set("pay_by = '2100-01-01'");

        phone.expectRefusals(503);
        phone.click("Cancel the order");
        phone.confirm();
        phone.sees("This order is being cancelled.");
        assertThat(phone.field("QR code")).hasCount(0);
        Sandbox.faults(Map.of());
        order.awaitStatus("cancelled");

        phone.expectRefusals(409);
        phone.page.navigate(sandboxPage.replace("lang=en", "lang=zh-CN"));
        phone.sees("商城已关闭这笔支付。");
        phone.link("返回商城").click();
        phone.sees("This order was cancelled.");
    }

    @Test
    void theAdminRepeatsARefundThatWasClosed() {
        Sale sale = Sale.withStock(1);
        Order order = Order.in(sale, Shop.SHARED.newBuyer()).paid();
        Sandbox.faults(Map.of("refundResult", "closed"));
        order.refund().expect(200);
        await().until(() -> !Shop.SHARED
                .admin()
                .get("/api/admin/orders?stuck=true&saleId=" + sale.id())
                .each("items", "id")
                .isEmpty());
        Sandbox.faults(Map.of());

        admin.signInAsAdmin();
        admin.open("/admin/orders?saleId=" + sale.id());
        admin.sees("The refund is CLOSED");
        admin.click("Refund again");
        admin.confirm();

        await().until(() -> order.status().equals("refunded"));
        assertThat(order.atProvider().number("refundedCents")).isEqualTo(990);
        sale.settle();
    }

    private Sale buy() {
        Sale sale = Sale.withStock(1);
        phone.register();
        phone.open("/sales/" + sale.id());
        phone.click("Buy now");
        phone.giveAddress();
        phone.sees("Pay ¥9.90 with WeChat");
        return sale;
    }
}
