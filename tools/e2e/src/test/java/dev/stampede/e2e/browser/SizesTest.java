package dev.stampede.e2e.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.FilePayload;
import dev.stampede.e2e.shop.Order;
import dev.stampede.e2e.shop.Product;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Shop;
import java.nio.charset.Charset;
import java.time.Instant;
import java.util.Base64;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A shoe in three sizes is one product, one sale and one total. */
class SizesTest {

    private final Shop shop = Shop.SHARED;
    private final String name = "Shoe" + System.nanoTime();

    @RegisterExtension
    final Visitor admin = new Visitor();

    @Test
    void fromChineseExcelToTheTotalAndTheParcels() {
        admin.signInAsAdmin();
        admin.open("/admin/products?q=" + name);
        admin.page.getByText("Import products").click();
        String sheet =
                "款号,商品名称,价格（元）,库存,规格,图片\n@,@,,,,/images/products/shoes.svg\n@-41,,20,3,41码,\n@-42,,19,9,42码,\n@-43,,25,0,43码,\n合计,,,12,,";
        admin.expectRefusals(400);
        admin.field("CSV or Excel file")
                .setInputFiles(new FilePayload(
                        "鞋.csv",
                        "application/vnd.ms-excel",
                        sheet.replace("@", name).getBytes(Charset.forName("GBK"))));
        admin.sees("The file is not UTF-8 text.");
        admin.page.locator(".import select").first().selectOption("GB18030");
        admin.page.locator(".columns label:has-text('款号') select").selectOption("sku");
        admin.sees("Row 6: This is a totals row.");
        admin.click("Leave these rows out");
        admin.sees("would create 4");
        admin.click("Import");

        admin.row("Add a variant").getByText("New sale").click();
        assertThat(admin.field("Units of 41码")).hasValue("3");
        assertThat(admin.field("Units of 43码")).hasValue("0");
        admin.field("Units of 42码").fill("5");
        admin.field("Price in yuan").fill("9.90");
        admin.confirm();
        Sale sale = Sale.latest();
        Order order = Order.in(sale, shop.newBuyer()).paid();
        Order.in(sale, shop.newBuyer());

        admin.open("/products?q=" + name);
        admin.link(name + " From ¥19.00").click();
        assertThat(admin.page.locator(".picker a")).hasText(new String[] {"41码 Sold out", "42码", "43码 Sold out"});
        admin.link("42码").click();
        admin.sees("4 in stock");
        assertThat(admin.page.locator(".picture")).hasAttribute("src", "/images/products/shoes.svg");

        admin.open("/admin/sales/" + sale.id());
        admin.sees("Where the 8 units are");
        assertThat(admin.row("Total").locator("td"))
                .hasText(new String[] {"Total", "8", "6", "1", "1", "¥9.90", "¥0.00", "¥9.90"});
        admin.click("Close");
        admin.confirm();
        assertThat(admin.page.locator(".places")).containsText("Unsold6");
        admin.sees("Back in stock");

        admin.open("/admin/orders?status=to-ship&saleId=" + sale.id());
        admin.sees("Orders: 1. Together: ¥9.90.");
        admin.page.getByText("Import tracking numbers").click();
        admin.field("Sent with, if a row names no carrier").fill("顺丰");
        admin.field("Sent with, if a row names no carrier").blur();
        admin.field("CSV or Excel file")
                .setInputFiles(new FilePayload(
                        "parcels.csv", "text/csv", ("订单号,运单号\n" + order.id() + "," + name).getBytes(UTF_8)));
        admin.sees("New parcels: 1.");
        admin.click("Import");
        admin.sees("Orders: 0.");

        admin.open("/admin/orders?orderId="
                + Order.in(Sale.withStock(1), shop.newBuyer()).paid().id());
        admin.click("Ship");
        assertThat(admin.field("Carrier")).hasValue("顺丰");
        admin.field("Tracking number").fill(name);
        admin.click("Save");
        admin.sees("has this tracking number too");
        admin.confirm();
    }

    @Test
    void anEditReachesAllSizesUnlessOneIsChosen() {
        Instant start = Instant.now().plusSeconds(600);
        Sale first = Sale.withStock(2, "startsAt", start);
        Sale second = Sale.withStock(3, "startsAt", start, "sharesLimitWith", first.id(), "productId", "2");
        admin.signInAsAdmin();
        admin.expectRefusals(503); // The control room may ask in the moment that the sales are loaded anew.
        admin.open("/admin/sales/" + first.id());

        admin.click("Edit");
        admin.field("Price in yuan").fill("5");
        admin.confirm();
        admin.click("Edit");
        admin.page.locator("dialog [name=siblings]").selectOption("false");
        admin.field("Units").fill("7");
        admin.confirm();

        assertThat(Stream.of(first, second)
                        .map(sale -> sale.show().text("priceCents") + " "
                                + sale.show().text("total")))
                .containsExactly("500 7", "500 3");
    }

    @Test
    void saveWaitsForAPictureThatIsStillBeingUploaded() {
        Product product = Product.withStock(1, 1000);
        product.edit("name", name);
        admin.signInAsAdmin();
        admin.open("/admin/products?q=" + name);
        admin.row(name).getByText("Edit").click();
        byte[] webp = Base64.getDecoder().decode((String)
                admin.page.evaluate("document.createElement('canvas').toDataURL('image/webp', 0.8).split(',')[1]"));

        Route upload = admin.holdFirst(
                "**/api/admin/images",
                () -> admin.field("Upload a picture").setInputFiles(new FilePayload("a.webp", "image/webp", webp)));
        admin.click("Save");
        upload.resume();

        assertThat(admin.page.locator("dialog")).hasCount(0);
        assertThat(admin.row(name).locator("img")).hasAttribute("src", Pattern.compile("\\.webp\\?size=small$"));
    }
}
