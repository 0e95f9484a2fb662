package dev.stampede.e2e.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.FilePayload;
import dev.stampede.e2e.shop.Product;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Shop;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Imports, pictures, and products that have variants. */
class CatalogPagesTest {
    private final Shop shop = Shop.SHARED;
    private final String name = "Cap" + System.nanoTime();
    private final Product product = Product.withStock(5, 1000);

    @RegisterExtension
    final Visitor visitor = new Visitor();

    @Test
    void anImportShowsEachOldAndNewValueAndLeavesEmptyCellsAlone() {
        product.edit("sku", name);
        product.edit("description", "<b>Wool</b>");
        openProducts();
        visitor.page.getByText("Import products").click();

        String sheet = "sku,name,price,stock,description\n@,,12.50,,-\n@-new,Scarf,30,2,".replace("@", name);
        visitor.field("CSV or Excel file")
                .setInputFiles(new FilePayload("products.csv", "text/csv", sheet.getBytes(UTF_8)));

        visitor.sees("would create 1 and change 1");
        assertThat(visitor.row("Changed").locator(".changes li"))
                .hasText(new String[] {"Price in yuan 10.00 → 12.50", "Description <b>Wool</b> → (empty)"});
        visitor.click("Import");
        visitor.sees("Imported. New: 1. Changed: 1.");
        assertThat(visitor.row("Teapot")).containsText("¥12.50");
        assertThat(product.available()).isEqualTo(5);
    }

    @Test
    void aDeletedPictureIsNoLongerServedAndLeavesItsProduct() {
        product.edit("name", name);
        openProducts();
        visitor.row(name).getByText("Edit").click();
        visitor.field("Upload a picture")
                .setInputFiles(new FilePayload("shot.png", "image/png", visitor.page.screenshot()));
        String url = visitor.page.locator("dialog img").getAttribute("src").replace("?size=small", "");
        visitor.confirm();

        visitor.link("Pictures").click();
        Locator row = visitor.row(url.substring(url.lastIndexOf('/') + 1));
        assertThat(row).isVisible();
        row.getByText("Delete").click();
        visitor.sees("Products that lose their picture: 1.");
        visitor.confirm();

        assertThat(row).hasCount(0);
        await().until(() -> shop.anonymous().get(url).status() == 404);
        await().until(() -> !shop.anonymous()
                .get("/api/products/" + product.id())
                .toString()
                .contains(url));
    }

    @Test
    void aProductThatGetsVariantsCannotBeBoughtWithoutChoosingOne() {
        visitor.addToCart(product);

        addVariant("M");
        await().until(() -> shop.anonymous()
                .get("/api/products/" + product.id())
                .body()
                .path("variantRequired")
                .asBoolean());

        visitor.open("/cart");
        visitor.sees("That product has options now.");
        visitor.sees("Total¥0.00");
        visitor.link("Teapot 茶壶").click();
        visitor.sees("Choose an option.");
        assertThat(visitor.button("Add to cart")).hasCount(0);
    }

    @Test
    void aParentThatIsOffSaleTakesItsVariantsOffAndCanStillHaveFlashSales() {
        product.edit("name", name);
        String variant = addVariant("M");
        product.edit("onSale", false);
        openProducts();
        visitor.sees("Its parent product is off sale.");

        visitor.row("Add a variant").getByText("New sale").click();
        visitor.field("Price in yuan").fill("5");
        visitor.confirm();

        assertThat(Sale.latest().show().text("productId")).isEqualTo(variant);
        visitor.open("/products/" + variant);
        visitor.sees("That product is no longer on sale.");
    }

    private String addVariant(String option) {
        return shop.admin()
                .post(
                        "/api/admin/products",
                        Map.of("name", name, "priceCents", 1000, "variantOf", product.id(), "option", option))
                .expect(201)
                .text("id");
    }

    private void openProducts() {
        visitor.signInAsAdmin();
        visitor.open("/admin/products?q=" + name);
    }
}
