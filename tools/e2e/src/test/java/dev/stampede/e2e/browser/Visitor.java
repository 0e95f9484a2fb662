package dev.stampede.e2e.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.AriaRole;
import dev.stampede.e2e.shop.Client;
import dev.stampede.e2e.shop.Product;
import dev.stampede.e2e.shop.Shop;
import dev.stampede.testkit.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A person with a browser of their own. The test fails if its console shows an error that was not expected. */
final class Visitor implements AfterEachCallback {
    private final List<String> errors = new ArrayList<>();
    private final Set<String> expected = new HashSet<>();
    private final BrowserContext context;
    final Page page;

    Visitor() {
        this(new Browser.NewContextOptions());
    }

    Visitor(Browser.NewContextOptions options) {
        context = Chromium.SHARED.newContext(
                options.setBaseURL(Shop.SHARED.gateway(0).url()));
        context.setDefaultTimeout((double) Chromium.PATIENCE.toMillis());
        context.onWebError(error -> errors.add(error.error()));
        context.onConsoleMessage(message -> {
            if (message.type().equals("error")) {
                errors.add(message.text() + " at " + message.location());
            }
        });
        page = context.newPage();
    }

    /** Chromium itself logs every refused request. */
    void expectRefusals(int status) {
        expected.add("Failed to load resource: the server responded with a status of " + status);
    }

    /** And every request that got no reply. */
    void expectLostReplies() {
        expected.add("Failed to load resource: net::");
    }

    /** Keeps back the first such request that the action causes, until the test resumes it. */
    Route holdFirst(String urls, Runnable action) {
        List<Route> held = new ArrayList<>();
        // Not a route for one time only: when that is used up, Playwright lets the held request go.
        page.route(urls, route -> {
            if (held.isEmpty()) {
                held.add(route);
            } else {
                route.resume();
            }
        });
        action.run();
        page.waitForCondition(() -> !held.isEmpty());
        return held.getFirst();
    }

    /** The shop carries out so many such requests, and their replies never arrive. */
    void loseReplies(String urls, int count) {
        expectLostReplies();
        page.route(
                urls,
                route -> {
                    route.fetch();
                    route.abort();
                },
                new Page.RouteOptions().setTimes(count));
    }

    /** The signed-in user, calling the API from somewhere else. */
    Client elsewhere() {
        return Shop.SHARED.anonymous().as((String) page.evaluate("JSON.parse(localStorage.session).accessToken"));
    }

    void addToCart(Product product) {
        open("/products/" + product.id());
        click("Add to cart");
        sees("Added.");
    }

    void open(String path) {
        page.navigate("/#" + path);
    }

    void register(String name) {
        open("/register");
        field("Name").fill(name);
        field("Password, of 8 characters or more").fill("correct horse");
        click("Create an account");
        assertThat(button("Sign out")).isVisible();
    }

    void register() {
        register("visitor " + UUID.randomUUID());
    }

    void signInAsAdmin() {
        open("/login");
        click("admin");
        assertThat(button("Sign out")).isVisible();
    }

    Locator field(String label) {
        return page.getByLabel(label, new Page.GetByLabelOptions().setExact(true));
    }

    Locator button(String name) {
        return page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    Locator link(String name) {
        return page.getByRole(
                AriaRole.LINK, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    void click(String button) {
        button(button).click();
    }

    /** The row of a table that has this text. */
    Locator row(String text) {
        return page.getByRole(AriaRole.ROW).filter(new Locator.FilterOptions().setHasText(text));
    }

    /** Submits the open dialog, and waits for it to close. */
    void confirm() {
        // When one dialog leads to another, both are there for a moment.
        assertThat(page.locator("dialog")).hasCount(1);
        page.locator("dialog [type=submit]").click();
        assertThat(page.locator("dialog")).hasCount(0);
    }

    void sees(String text) {
        assertThat(page.locator("main")).containsText(text);
    }

    void giveAddress() {
        Map.of(
                        "Recipient",
                        "张三",
                        "Phone",
                        "138 0013 8000",
                        "Country",
                        "中国",
                        "City",
                        "杭州",
                        "Street and number",
                        "1 Tea Road")
                .forEach((label, text) -> field(label).fill(text));
        field("Street and number").press("Enter");
        sees("To: 张三");
    }

    void payInTheSandbox() {
        page.getByText("with WeChat").click();
        assertThat(field("QR code")).isVisible();
        Page phone = context.waitForPage(() -> link("Pay in the sandbox").click());
        phone.getByRole(AriaRole.BUTTON).click();
        page.bringToFront();
        sees("Paid. Thank you!");
    }

    @Override
    public void afterEach(ExtensionContext test) {
        if (test.getExecutionException().isPresent()) {
            Path picture = Workspace.folder("screens")
                    .resolve(test.getRequiredTestMethod().getName() + ".png");
            page.screenshot(new Page.ScreenshotOptions().setPath(picture).setFullPage(true));
        }
        context.close();
        assertThat(errors).allMatch(error -> expected.stream().anyMatch(error::startsWith));
    }
}
