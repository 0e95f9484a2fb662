package dev.stampede.e2e.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.deque.html.axecore.playwright.AxeBuilder;
import dev.stampede.e2e.shop.Cart;
import dev.stampede.e2e.shop.Order;
import dev.stampede.e2e.shop.Product;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Shop;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The pages on a phone, with large text, for a screen reader, and in Chinese. */
class AccessibilityTest {
    @RegisterExtension
    final Visitor visitor = new Visitor();

    @Test
    void axeFindsNothingSeriousAndLargeTextOverflowsNothing() {
        visitor.page.setViewportSize(360, 640);
        Sale sale = Sale.withStock(5, "limitPerBuyer", 3);
        Product product = Product.withStock(5, 123_456);
        var problems = new ArrayList<String>();
        problems.addAll(problemsOf("/login", "Come in as"));
        visitor.register("alongnamewithoutspaces" + System.nanoTime());
        Order order = Order.in(sale, visitor.elsewhere());
        new Cart(visitor.elsewhere()).with(product, 6);
        problems.addAll(problemsOf("/", "Longjing"));
        problems.addAll(problemsOf("/products/" + product.id(), "5 in stock"));
        assertThat(visitor.button("Add to cart")).isInViewport();
        problems.addAll(problemsOf("/sales/" + sale.id(), "Recipient"));
        visitor.page.evaluate("scrollTo(0, 0)");
        assertThat(visitor.button("Buy now")).isInViewport();
        problems.addAll(problemsOf("/cart", "Only 5 left"));
        problems.addAll(problemsOf("/orders", "× 1"));
        problems.addAll(problemsOf("/orders/" + order.id(), "Recipient"));
        visitor.click("Sign out");
        visitor.signInAsAdmin();
        problems.addAll(problemsOf("/admin/products", "Restock"));
        problems.addAll(problemsOf("/admin/orders", "Cancel the order"));
        problems.addAll(problemsOf("/admin/payments", "Daily bills"));
        problems.addAll(problemsOf("/admin/pictures", "until you delete it"));
        problems.addAll(problemsOf("/admin/sales/" + sale.id(), "Redis"));

        assertThat(problems).isEmpty();
    }

    @Test
    void aRefusalOfAFieldIsAllInChinese() {
        visitor.signInAsAdmin();
        visitor.open("/admin/sales");
        visitor.click("New sale");
        visitor.page.locator("dialog [name=productId]").selectOption("1");
        visitor.page.locator("dialog [name=priceCents]").fill("1");
        visitor.page.locator("dialog [name=endsAt]").fill("2020-01-01T00:00");
        visitor.expectRefusals(400);
        visitor.page.locator("dialog [type=submit]").click();
        assertThat(visitor.page.locator("dialog .bad")).containsText("must be after");

        visitor.button("中文").dispatchEvent("click");
        visitor.page.locator("dialog [type=submit]").click();

        assertThat(visitor.page.locator("dialog .bad")).hasText(Pattern.compile("^[^a-zA-Z]*“结束时间”必须晚于“开始时间”。$"));
    }

    @Test
    void aSearchAFilterAndAPageOutliveBackAndReload() {
        String word = "w" + System.nanoTime();
        IntStream.rangeClosed(1, 21)
                .forEach(i -> Shop.SHARED
                        .admin()
                        .post(
                                "/api/admin/products",
                                Map.of("name", "Café " + i + " " + word, "priceCents", 1, "onSale", i == 1))
                        .expect(201));
        visitor.signInAsAdmin();
        visitor.open("/admin/products");
        visitor.field("Filter by name or SKU").pressSequentially(word);
        visitor.page.waitForURL("**" + word);
        visitor.click("Next");
        visitor.sees("Café 1 " + word);
        visitor.field("Search products").fill(word + " CAFE");
        visitor.page.keyboard().press("Enter");
        assertThat(visitor.page.locator(".tile")).hasCount(1);

        visitor.page.goBack();
        visitor.page.reload();

        assertThat(visitor.field("Filter by name or SKU")).hasValue(word);
        assertThat(visitor.row(word)).hasCount(1);
    }

    private List<String> problemsOf(String path, String text) {
        visitor.open(path);
        visitor.sees(text);
        var problems = new ArrayList<String>();
        new AxeBuilder(visitor.page)
                .setLegacyMode(true).analyze().getViolations().stream()
                        .filter(rule -> Set.of("serious", "critical").contains(rule.getImpact()))
                        .forEach(rule -> problems.add(path + " " + rule.getId() + " "
                                + rule.getNodes().getFirst().getHtml()));
        Object tooWide = visitor.page.evaluate("""
                () => {
                  document.documentElement.style.fontSize = "200%";
                  const wide = [...document.querySelectorAll("body *")].filter((part) => part.getBoundingClientRect().right > innerWidth + 1);
                  const found = document.documentElement.scrollWidth > innerWidth ? wide.slice(0, 3).map((part) => part.outerHTML.slice(0, 80)).join() || "text" : null;
                  document.documentElement.style.fontSize = "";
                  return found;
                }""");
        if (tooWide != null) {
            problems.add(path + " overflows: " + tooWide);
        }
        return problems;
    }
}
