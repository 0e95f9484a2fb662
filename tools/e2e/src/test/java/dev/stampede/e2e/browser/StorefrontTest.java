package dev.stampede.e2e.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Route;
import dev.stampede.e2e.shop.Client;
import dev.stampede.e2e.shop.Order;
import dev.stampede.e2e.shop.Product;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Shop;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class StorefrontTest {
    private final Shop shop = Shop.SHARED;

    @RegisterExtension
    final Visitor visitor = new Visitor(new Browser.NewContextOptions().setTimezoneId("Etc/GMT+5"));

    @Test
    void aNewcomerRegistersBuysAndPays() {
        Sale sale = Sale.withStock(3);
        visitor.open("/sales/" + sale.id());
        visitor.link("Sign in to buy").click();
        visitor.link("Create an account").click();
        visitor.field("Password, of 8 characters or more").fill("correct horse");
        visitor.field("Name").fill("newcomer " + sale.id());
        visitor.page.keyboard().press("Enter");

        visitor.button("Buy now").press("Enter");
        visitor.sees("2 of 3 left");
        visitor.giveAddress();
        visitor.payInTheSandbox();

        assertThat(sale.liveOrders("status")).containsExactly("PAID");
        visitor.link("Orders").click();
        visitor.sees("Paid¥9.90");
    }

    @Test
    void aCartIsCheckedOutAtTheTotalThatItsBuyerSaw() {
        Product product = Product.withStock(5, 1050);
        visitor.register();
        visitor.open("/products/" + product.id());
        visitor.click("More");
        visitor.click("Add to cart");
        visitor.link("Go to your cart").click();
        visitor.sees("Total¥21.00");

        product.edit("priceCents", 1100);
        visitor.expectRefusals(409);
        visitor.click("Check out");
        visitor.sees("A price has changed.");
        visitor.sees("Total¥22.00");
        visitor.click("Check out");

        visitor.giveAddress();
        visitor.sees("Pay ¥22.00 with WeChat");
        assertThat(product.available()).isEqualTo(3);
        assertThat(visitor.link("Cart")).isVisible();
        visitor.click("Cancel the order");
        visitor.confirm();
        visitor.sees("This order was cancelled.");
        assertThat(product.available()).isEqualTo(5);
    }

    @Test
    void aBuyerWhoFindsItSoldOutWaitsInLineAndIsPromoted() {
        Sale sale = Sale.withStock(1);
        Order winner = Order.in(sale, shop.newBuyer());
        Client ahead = shop.newBuyer();
        String aheadsTicket = sale.join(ahead).text("id");
        visitor.register();
        visitor.open("/sales/" + sale.id());
        visitor.sees("Sold out");

        visitor.click("Join the line");
        visitor.sees("You are number 2 in line");
        sale.leave(ahead, aheadsTicket).expect(204);
        visitor.sees("You are number 1 in line");
        winner.cancel().expect(200);

        visitor.giveAddress();
        visitor.sees("Pay ¥9.90 with WeChat");
    }

    @Test
    void theCountdownEndsWhenBuyingOpensThoughTheBrowserIsTenMinutesFast() {
        visitor.page.clock().setSystemTime(Instant.now().plusSeconds(600).toString());
        visitor.register();
        Instant start = Instant.now().plusSeconds(6);
        Sale later = Sale.withStock(1, "startsAt", start.plusSeconds(300));
        Sale soon = Sale.withStock(1, "startsAt", start);

        // By the browser's clock this one began long ago.
        visitor.open("/sales/" + later.id());
        assertThat(visitor.page.locator(".deal .slot")).hasText(Pattern.compile("Starts in 00:0(4:[345].|5:0.)"));
        String atUtcMinusFive =
                start.plusSeconds(300).atOffset(ZoneOffset.ofHours(-5)).format(DateTimeFormatter.ofPattern("HH:mm"));
        assertThat(visitor.page.locator(".deal button")).containsText(atUtcMinusFive);

        // A click that came too early would be refused, and the console would show it.
        visitor.open("/sales/" + soon.id());
        visitor.page.evaluate("""
                new Promise((opened, late) => {
                  setInterval(() => document.querySelector(".deal button")?.textContent === "Buy now" && opened(), 5);
                  setTimeout(late, 60_000);
                })""");
        assertThat(Instant.now()).isAfter(start);
        visitor.click("Buy now");
        visitor.giveAddress();
        visitor.sees("Pay ¥9.90 with WeChat");
    }

    @Test
    void aPurchaseWhoseAnswerIsLostIsRepeatedWithItsKey() {
        Sale sale = Sale.withStock(5, "limitPerBuyer", 5);
        var keys = new ArrayList<String>();
        visitor.page.route("**/purchases", route -> {
            keys.add(route.request().headerValue("Idempotency-Key"));
            if (keys.size() == 1) {
                assertThat(route.fetch().status()).isEqualTo(202);
                route.fulfill(new Route.FulfillOptions().setStatus(503).setBody("{}"));
            } else {
                route.resume();
            }
        });
        visitor.expectRefusals(503);
        visitor.register();
        visitor.open("/sales/" + sale.id());

        visitor.page.waitForResponse(response -> response.status() == 202, () -> visitor.click("Buy now"));

        assertThat(keys).hasSize(2).containsOnly(keys.getFirst());
        assertThat(sale.settle().number("unpaid")).isEqualTo(1);
    }

    @Test
    void aTokenIsRenewedWhenItIsOldOrRefused() {
        visitor.register();
        visitor.expectRefusals(401);
        visitor.open("/orders");
        visitor.sees("You have no orders yet.");
        for (String change : List.of("renewAt: 0", "accessToken: 'refused'")) {
            Object before = visitor.page.evaluate("JSON.parse(localStorage.session).refreshToken");
            visitor.page.evaluate(
                    "localStorage.session = JSON.stringify({...JSON.parse(localStorage.session), " + change + "})");
            visitor.page.reload();

            visitor.sees("You have no orders yet.");
            assertThat(visitor.page.evaluate("JSON.parse(localStorage.session).refreshToken"))
                    .isNotEqualTo(before);
        }
    }

    @Test
    void htmlInANameStaysTextAndThePolicyAllowsNoInlineScript() {
        String html = "<img src=x onerror=alert(1)><b>" + System.nanoTime();
        Product product = Product.withStock(1, 100);
        product.edit("name", html);
        product.edit("description", "<script>alert(2)</script>");
        Sale sale = Sale.withStock(1, "productId", product.id());
        visitor.register(html);

        assertThat(visitor.page.locator(".username")).hasText(html);
        visitor.field("Search products").fill(html);
        visitor.page.keyboard().press("Enter");
        visitor.page.locator(".tile").getByText(html).click();
        visitor.sees(html + "<script>alert(2)</script>");
        visitor.open("/sales/" + sale.id());
        visitor.sees("1 of 1 left");
        assertThat(visitor.page.locator("h1")).hasText(html);

        assertThat(visitor.page.locator("body script, img[src=x]")).hasCount(0);
        assertThat(shop.anonymous().get("/").header("Content-Security-Policy"))
                .startsWith("default-src 'none'")
                .doesNotContain("unsafe");
    }

    @Test
    void everyPageFitsAPhoneAndSpeaksChinese() {
        visitor.page.setViewportSize(360, 740);
        visitor.signInAsAdmin();
        visitor.click("中文");
        String sale = Sale.withStock(1).id();
        var pages = Map.of(
                "/",
                "全部商品",
                "/sales",
                "正在抢购",
                "/sales/" + sale,
                "立即抢购",
                "/products/1",
                "加入购物车",
                "/cart",
                "购物车是空的",
                "/admin/sales",
                "监控室",
                "/admin/products",
                "补货",
                "/admin/ads",
                "删除",
                "/admin/tools",
                "不发送回调",
                "/admin/sales/" + sale,
                "对账一致");

        pages.forEach((path, words) -> {
            visitor.open(path);
            visitor.sees(words);
            assertThat(visitor.page.evaluate("document.documentElement.scrollWidth"))
                    .as(path)
                    .isEqualTo(360);
        });
        assertThat(visitor.page.locator("html")).hasAttribute("lang", "zh-CN");
    }

    @Test
    void theKeyboardLeadsFromBuyingToPayingOnAPhoneWithNoEventStream() {
        Sale sale = Sale.withStock(1);
        visitor.page.setViewportSize(360, 640);
        visitor.page.route(
                "**/events",
                route -> route.fulfill(new Route.FulfillOptions().setStatus(503).setBody("{}")));
        visitor.expectRefusals(503);
        visitor.register();
        visitor.open("/sales/" + sale.id());
        visitor.button("Buy now").press("Enter");
        visitor.sees("Recipient");
        visitor.page.keyboard().press("Tab");
        assertThat(visitor.field("Recipient")).isFocused();
        visitor.giveAddress();

        for (Locator next : List.of(visitor.button("Pay ¥9.90 with WeChat"), visitor.link("Pay in the sandbox"))) {
            assertThat(next).isInViewport();
            visitor.page.keyboard().press("Tab");
            assertThat(next).isFocused();
            next.press("Enter");
        }
    }
}
