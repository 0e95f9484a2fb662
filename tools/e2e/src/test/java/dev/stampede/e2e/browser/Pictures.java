package dev.stampede.e2e.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Page;
import dev.stampede.e2e.shop.Instance;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Shop;
import dev.stampede.testkit.Repository;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Takes the README's pictures again. Its name does not end in Test, so it runs only as {@code ./stampede test Pictures}. */
class Pictures {

    private static final Path FOLDER = Repository.ROOT.resolve("docs/images");
    private static final Duration PAUSE = Duration.ofSeconds(2);
    private static final Duration ONE_SECOND_SPED_UP = Duration.ofMillis(330);

    @RegisterExtension
    final Visitor visitor = new Visitor(new Browser.NewContextOptions().setViewportSize(1200, 860));

    @Test
    void aSale() {
        Sale sale = Sale.withStock(100, "priceCents", 13_400, "payWithinSeconds", 300);
        visitor.open("/login");
        visitor.click("bob");
        assertThat(visitor.button("Sign out")).isVisible();
        visitor.open("/sales/" + sale.id());
        visitor.click("Buy now");
        visitor.giveAddress();
        visitor.page.getByText("with WeChat").click();
        assertThat(visitor.field("QR code")).isVisible();
        visitor.sees("99 of 100 left");
        visitor.page.screenshot(new Page.ScreenshotOptions().setPath(FOLDER.resolve("sale.png")));
    }

    @Test
    void orderIsKilledUnderACrowd() throws IOException {
        var recording = new Recording();
        visitor.expectRefusals(503);
        visitor.open("/");
        assertThat(visitor.page.locator(".hero img")).isVisible();
        visitor.link("Break it").hover();
        recording.add(visitor.page.screenshot(), PAUSE);
        visitor.link("Break it").click();
        visitor.click("admin");
        visitor.button("Kill order").hover();
        recording.add(visitor.page.screenshot(), PAUSE);
        visitor.click("Kill order");
        assertThat(visitor.page.locator("[data-part=mysql] b")).hasText(Pattern.compile("[1-9]"));

        while (visitor.page.locator(".promises").count() == 0) {
            recording.add(visitor.page.screenshot(), ONE_SECOND_SPED_UP);
            if (visitor.page.locator(".down").count() > 0) {
                Shop.SHARED.instancesOf("order").forEach(Instance::revive); // As compose or the launcher would.
            }
            visitor.page.waitForTimeout(900);
        }
        assertThat(visitor.page.locator(".promises .bad")).hasCount(0);
        recording.add(visitor.page.screenshot(), PAUSE.multipliedBy(3));
        recording.write(FOLDER.resolve("break-it.gif"));
    }
}
