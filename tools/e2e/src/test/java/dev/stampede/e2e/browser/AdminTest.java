package dev.stampede.e2e.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import dev.stampede.e2e.shop.Order;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Shop;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AdminTest {
    private final Shop shop = Shop.SHARED;

    @RegisterExtension
    final Visitor admin = new Visitor(new Browser.NewContextOptions().setTimezoneId("Etc/GMT+5"));

    @Test
    void theAdminMakesAProductAndItsSaleThenRestocksAndClosesIt() {
        String name = "Kite " + System.nanoTime();
        admin.signInAsAdmin();
        admin.open("/admin/products");
        admin.field("Filter by name or SKU").fill(name);
        admin.click("New product");
        admin.field("Product name").fill(name);
        admin.field("Price in yuan").fill("12,50");
        admin.click("Create");
        admin.sees("write an amount in yuan");
        admin.field("Price in yuan").fill(" ¥１,２９９.1 ");
        admin.confirm();
        assertThat(admin.row(name)).containsText("¥1,299.10");

        admin.row(name).getByText("New sale").click();
        admin.field("Price in yuan").fill("19.99");
        admin.field("Units").fill("2");
        admin.field("Ends").fill("202710-12-26T10:30");
        admin.click("Create");
        assertThat(admin.field("Ends")).isFocused();
        admin.expectRefusals(400);
        admin.field("Ends").fill("2001-01-01T10:30");
        admin.click("Create");
        admin.sees("“Ends” must be after “Starts”");
        admin.field("Ends").fill("2101-01-01T10:30");
        admin.confirm();
        admin.row(name).getByText("Control room").click();
        admin.sees("Where the 2 units are");
        admin.click("Restock");
        admin.field("Units to add").fill("3");
        admin.confirm();
        admin.sees("Where the 5 units are");

        var sale = new Sale(admin.page.url().replaceAll(".*/", ""));
        assertThat(sale.show().number("priceCents")).isEqualTo(1999);
        sale.buy(shop.newBuyer(), 1).expect(202);
        admin.click("Close");
        admin.confirm();
        assertThat(sale.show().text("state")).isEqualTo("ended");
    }

    @Test
    void theAdminRefundsAnOrderAndSwitchesAFault() {
        Sale sale = Sale.withStock(1);
        Order order = Order.in(sale, shop.newBuyer()).paid();
        admin.signInAsAdmin();
        admin.open("/admin/orders?saleId=" + sale.id());
        admin.click("Refund");
        admin.confirm();
        order.awaitStatus("refunded");

        admin.link("Tools").click();
        admin.click("Warm up");
        admin.sees("Entries loaded");
        admin.field("Send no callbacks").check();
        admin.click("Save");
        admin.sees("Saved.");
        assertThat(shop.admin().get("/sandbox/faults").text("dropCallbacks")).isEqualTo("true");
        admin.click("Clear them all");
        assertThat(admin.field("Send no callbacks")).not().isChecked();
        assertThat(shop.admin().get("/sandbox/faults").text("dropCallbacks")).isEqualTo("false");

        admin.page.reload();
        admin.field("Send no callbacks").check();
        admin.click("Clear them all");
        assertThat(admin.field("Send no callbacks")).not().isChecked();
    }

    @Test
    void theControlRoomRetriesAnEntryThatWasSetAside() {
        Sale sale = Sale.withStock(1);
        var redis = shop.redis.commands();
        String terms = redis.hget(sale.key(), "terms");
        redis.hset(sale.key(), "terms", terms.replace("\"priceCents\":990", "\"priceCents\":\"free\""));
        String ticket = sale.buy(shop.newBuyer()).expect(202).text("id");
        redis.hset(sale.key(), "terms", terms);
        admin.signInAsAdmin();
        admin.open("/admin/sales/" + sale.id());
        admin.sees("The audit fails");
        Locator retry = admin.page
                .locator(".entry", new Page.LocatorOptions().setHasText(ticket))
                .locator("button");

        admin.expectRefusals(409);
        retry.click();
        admin.sees("The entry still cannot be stored");
        shop.mysql.query(
                "order", "UPDATE set_aside SET fields = REPLACE(fields, 'free', '990') WHERE sale_id = ?", sale.id());
        retry.click();

        admin.sees("Every unit is accounted for.");
        assertThat(sale.liveOrders("id")).containsExactly(ticket);
    }

    @Test
    void theControlRoomSendsACrowdAndFollowsIt() {
        admin.signInAsAdmin();
        admin.open("/admin/sales");
        admin.click("Send a crowd");
        admin.field("Visitors").fill("200");
        admin.field("Units").fill("1");
        admin.field("Arriving over so many seconds").fill("2");
        admin.confirm();
        shop.admin()
                .post("/api/admin/crowd", Map.of("buyers", 1, "stock", 1, "seconds", 1))
                .expectProblem(409, "crowd_running");

        admin.sees("Control room: Load test");
        admin.sees("1 of 1 have paid");
        admin.sees("199 waiting");
        admin.sees("Reserved1Ordered1Paid1");
        await().until(() -> shop.admin().get("/api/admin/crowd").text("state").equals("passed"));
    }
}
