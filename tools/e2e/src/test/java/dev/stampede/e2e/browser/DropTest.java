package dev.stampede.e2e.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.FilePayload;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.e2e.shop.Product;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Shop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.json.JsonMapper;

/** A drop as a small brand runs it, and what its admin pages say when things go wrong. */
class DropTest {
    private final Shop shop = Shop.SHARED;
    private final String name = "Drop" + System.nanoTime();

    @RegisterExtension
    final Visitor admin = new Visitor();

    @RegisterExtension
    final Visitor shopper = new Visitor();

    @Test
    void fromASpreadsheetToAShippedParcel() throws IOException {
        openProducts();
        admin.page.getByText("Import products").click();
        admin.expectRefusals(400);
        chooseFile("sku;name;price;stock\nA;B;free;1");
        admin.sees("Row 2: price \"free\" is not a number.");
        chooseFile(
                "sku;name;price;stock;variant_of;option\n@;@;19,90;0;;\n@-41;@;19,90;5;@;EU 41\n@-42;@;19,90;5;@;EU 42"
                        .replace("@", name));
        admin.sees("would create 3 and change 0");
        admin.click("Import");
        assertThat(admin.row("EU 42").locator(".units")).hasText("5");

        admin.row("Add a variant").getByText("New sale").click();
        admin.field("Price in yuan").fill("99");
        admin.sees("above the regular one, ¥19.90");
        admin.field("Price in yuan").fill("9.90");
        admin.field("By invitation").check();
        admin.confirm();
        admin.row(name + " · EU 42").getByText("Invite").click();
        admin.page.locator("dialog [type=submit]").click();
        String code = admin.page
                .locator("dialog textarea")
                .inputValue()
                .lines()
                .findFirst()
                .orElseThrow();
        admin.confirm();

        shopper.register(name);
        shopper.open("/sales");
        shopper.page.getByText(name + " By invitation").click();
        shopper.field("Your invitation code").fill(code);
        shopper.click("Use the code");
        shopper.click("Buy now");
        shopper.giveAddress();
        shopper.payInTheSandbox();
        shopper.link("EU 42").click();
        shopper.sees("What you have in EU 41 counts towards your limit.");
        assertThat(shopper.button("Buy now")).hasCount(0);

        admin.open("/admin/orders?status=to-ship&buyer=" + name);
        assertThat(admin.row(name + " · EU 41")).containsText("1 Tea Road");
        Path export =
                admin.page.waitForDownload(() -> admin.click("Export CSV")).path();
        assertThat(Files.readString(export)).contains(name + " · EU 41,1,9.90,张三");
        admin.click("Ship");
        admin.field("Carrier").fill("SF Express");
        admin.field("Tracking number").fill("SF123");
        admin.confirm();
        shopper.link("Go there").click();
        shopper.sees("with SF Express. Tracking number: SF123");

        admin.link("Accounts").click();
        admin.field("Filter by name").fill(name);
        admin.row(name).getByText("Block").click();
        admin.confirm();
        shopper.open("/sales/" + Sale.withStock(1).id());
        shopper.expectRefusals(403);
        shopper.click("Buy now");
        shopper.sees("This account is blocked.");
    }

    @Test
    void anEditSendsOnlyWhatChangedAndAProductOffSaleNamesItsSales() {
        Product product = Product.withStock(5, 1000);
        product.edit("name", name);
        Sale sale = Sale.withStock(1, "productId", product.id());
        openProducts();

        admin.row(name).getByText("Edit").click();
        product.edit("priceCents", 2000);
        admin.field("Product name").fill(name + " renamed");
        admin.field("On sale").uncheck();
        admin.confirm();

        assertThat(admin.row(name)).containsText("¥20.00");
        await().until(() -> sale.show().text("name").equals(name + " renamed"));
        admin.sees("Flash sales that still sell it: 1.");
        admin.click("Close those sales");
        admin.confirm();
        assertThat(sale.show().text("state")).isEqualTo("ended");
    }

    @Test
    void aComingSaleIsEditedWithItsLineAndClosingItWarns() {
        Sale sale = Sale.withStock(
                1, "startsAt", Instant.now().plusSeconds(600), "lineOpensAt", Instant.EPOCH.plusSeconds(200_000));
        sale.join(shop.newBuyer());
        admin.signInAsAdmin();
        admin.open("/admin/sales/" + sale.id());
        admin.expectRefusals(503); // The control room may ask in the moment that the sale is loaded anew.

        admin.click("Edit");
        admin.field("Price in yuan").fill("999");
        admin.expectRefusals(409);
        admin.click("Save");
        admin.sees("While buyers wait in line, “Price in yuan” cannot rise.");
        admin.field("Price in yuan").fill("9.90");
        admin.field("Units").fill("7");
        admin.confirm();

        admin.sees("Where the 7 units are");
        admin.click("Close");
        admin.sees("Shoppers who lose their place in line: 1.");
        admin.confirm();
    }

    @Test
    void theControlRoomShowsNoOldAudit() {
        admin.signInAsAdmin();
        admin.open("/admin/sales/" + Sale.withStock(1).id());
        admin.sees("The audit holds");
        admin.expectRefusals(503);

        String problem = JsonMapper.shared().writeValueAsString(ErrorCode.SERVICE_NOT_ANSWERING.problem("order"));
        admin.page.route(
                "**/audit*",
                route -> route.fulfill(new Route.FulfillOptions().setStatus(503).setBody(problem)));

        admin.sees("The audit cannot be made just now: The order service is not answering.");
        assertThat(admin.page.locator(".verdict")).hasCount(0);
    }

    @Test
    void aProductWhoseReplyIsLostIsMadeOnceWithItsPictureAndStock() {
        openProducts();
        admin.expectRefusals(503);
        admin.page.route(
                "**/api/admin/products",
                route -> {
                    route.fetch();
                    route.fulfill(new Route.FulfillOptions().setStatus(503).setBody("{}"));
                },
                new Page.RouteOptions().setTimes(1));
        admin.click("New product");
        admin.field("Product name").fill(name);
        admin.field("Price in yuan").fill("5");
        admin.field("Units in stock").fill("12");
        admin.field("Upload a picture")
                .setInputFiles(new FilePayload("shot.png", "image/png", admin.page.screenshot()));
        assertThat(admin.page.locator("dialog img")).isVisible();

        admin.confirm();

        admin.sees(name + " was created.");
        assertThat(admin.row(name).locator(".units")).hasText("12");
        assertThat(admin.row(name).locator("img")).hasAttribute("src", Pattern.compile("/images/uploads/"));
    }

    private void openProducts() {
        admin.signInAsAdmin();
        admin.open("/admin/products");
        admin.field("Filter by name or SKU").fill(name);
    }

    private void chooseFile(String text) {
        admin.field("CSV or Excel file")
                .setInputFiles(new FilePayload("products.csv", "text/csv", text.getBytes(UTF_8)));
    }
}
