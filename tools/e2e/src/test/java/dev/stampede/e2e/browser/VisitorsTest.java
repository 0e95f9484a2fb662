package dev.stampede.e2e.browser;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.stampede.e2e.shop.Jars;
import dev.stampede.e2e.shop.Order;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Shop;
import dev.stampede.testkit.Program;
import dev.stampede.testkit.Workspace;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What a sale's page asks of the shop. The load tool's visitors must ask the same, or its figures would be of another page. */
class VisitorsTest {

    /** Polled, so its count depends on timing. */
    private static final String ORDER = "GET /api/orders/{id}";

    @RegisterExtension
    final Visitor visitor = new Visitor();

    private final List<String> requests = new CopyOnWriteArrayList<>();

    @Test
    void theLoadToolSendsWhatAWinnersPageSends() {
        openAfresh(Sale.withStock(1));
        assertThat(requests).hasSizeLessThanOrEqualTo(10);

        visitor.click("Buy now");
        visitor.giveAddress();
        visitor.payInTheSandbox();

        Map<String, Long> tools = requestsOfTheLoadTool();
        Map<String, Long> pages = requests.stream().collect(groupingBy(route -> route, TreeMap::new, counting()));
        assertThat(tools.remove("POST /sandbox/pay")).isOne(); // The phone's.
        assertThat(tools.remove(ORDER)).isGreaterThanOrEqualTo(2);
        assertThat(pages.remove(ORDER)).isGreaterThanOrEqualTo(2);
        pages.put("GET /web/logo.svg", 1L); // It is the tab's icon too, and a browser with a cache asks once.
        assertThat(tools).isEqualTo(pages);
    }

    @Test
    void aLoserInLineAsksForNothingMoreUnlessTheStreamFallsSilent() {
        Sale sale = Sale.withStock(1);
        Order.in(sale, Shop.SHARED.newBuyer());
        visitor.page.clock().install();
        openAfresh(sale);
        requests.clear();

        visitor.click("Join the line");
        visitor.sees("1 in line");
        visitor.page.clock().fastForward("01:00");
        Shop.SHARED.newBuyer().post(sale.purchases(), Map.of("wait", true)).expect(202);
        visitor.sees("2 in line");

        assertThat(requests).containsExactly("POST /api/sales/{id}/purchases");

        visitor.page.waitForResponse("**/events", () -> {
            visitor.page.clock().fastForward("02:00");
            visitor.page.clock().runFor(10_000);
        });
    }

    @Test
    void aSaleWithSizesHearsThatAnotherHasSoldOutWithoutAsking() {
        Sale sale = Sale.withStock(1);
        Sale other = Sale.withStock(1, "sharesLimitWith", sale.id());
        visitor.page.clock().install();
        openAfresh(sale);
        assertThat(requests).hasSizeLessThanOrEqualTo(10);
        Locator otherSize = visitor.page.locator("a[href='#/sales/" + other.id() + "']");
        PlaywrightAssertions.assertThat(otherSize).not().containsText("Sold out");

        visitor.page.clock().fastForward("00:10");
        Order.in(other, Shop.SHARED.newBuyer());

        PlaywrightAssertions.assertThat(otherSize).containsText("Sold out");
        assertThat(requests).doesNotContain("GET /api/sales").containsOnlyOnce("GET /api/sales/{id}");
    }

    @Test
    void theTimetableIsReadAgainWhenItChanges() {
        Sale sale = Sale.withStock(2);
        visitor.page.waitForResponse("**/api/sales/events", () -> visitor.open("/sales"));
        Locator tile = visitor.page.locator("a[href='#/sales/" + sale.id() + "']");
        PlaywrightAssertions.assertThat(tile).containsText("2 of 2 left");

        Order.in(sale, Shop.SHARED.newBuyer());

        PlaywrightAssertions.assertThat(tile).containsText("1 of 2 left");
    }

    @Test
    void aPageThatIsRefusedAStreamSaysSoAndComesBackByItself() {
        Sale sale = Sale.withStock(2);
        visitor.expectRefusals(503);
        visitor.page.route(
                "**/events", route -> route.fulfill(busy("too_many_streams")), new Page.RouteOptions().setTimes(1));
        visitor.open("/sales/" + sale.id());
        visitor.sees("So many people are here");

        Order.in(sale, Shop.SHARED.newBuyer());

        visitor.sees("1 of 2 left");
        PlaywrightAssertions.assertThat(visitor.page.getByText("So many people are here"))
                .hasCount(0);
    }

    @Test
    void anOpenPageSaysWhenItsStockCannotBeReadAndRecovers() {
        Sale sale = Sale.withStock(1);
        visitor.page.waitForResponse("**/events", () -> visitor.open("/sales/" + sale.id()));

        Shop.SHARED.redis.kill();
        try {
            visitor.sees("The shop is very busy.");
        } finally {
            Shop.SHARED.heal();
        }

        PlaywrightAssertions.assertThat(visitor.page.getByText("The shop is very busy."))
                .hasCount(0);
    }

    @Test
    void aSignInThatMeetsACrowdWaitsItsTurnAndSaysSo() {
        visitor.open("/login");
        visitor.expectRefusals(503);
        visitor.holdFirst("**/api/auth/login", () -> visitor.click("alice")).fulfill(busy("too_many_sign_ins"));

        visitor.sees("Many people are signing in.");
        PlaywrightAssertions.assertThat(visitor.button("Sign out")).isVisible();
    }

    /** As somebody who signed in earlier. It returns once the page has its stream, and has asked for its picture. */
    private void openAfresh(Sale sale) {
        visitor.register();
        visitor.page.waitForCondition(() -> visitor.page.evaluate("localStorage.salesWithTickets") != null);
        visitor.page.navigate("about:blank");
        // A route turns the browser's cache off, as for a first view.
        visitor.page.route("**", route -> route.resume());
        visitor.page.onRequest(request -> requests.add(request.method() + " "
                + request.url()
                        .replaceFirst("^http://[^/]+", "")
                        .replaceFirst("^/images/.*", "/images/products/tea.svg")
                        .replaceAll("(?<=[/=-])(\\d+|[0-9a-f]{16,})(?=[/.?]|$)", "{id}")));
        visitor.page.waitForResponse("**/events", () -> visitor.open("/sales/" + sale.id()));
        visitor.page.waitForCondition(() -> requests.contains("GET /images/products/tea.svg"));
    }

    private static Map<String, Long> requestsOfTheLoadTool() {
        Program load = Jars.program(
                        "cli",
                        "load-visitors",
                        List.of("load", "--url", Shop.SHARED.gateway(0).url(), "--visitors=1", "--stock=1", "--json"))
                .with("STAMPEDE_HOME", Workspace.folder("cli").toString());
        load.runToSuccess();
        JsonNode visitors = JsonMapper.shared()
                .readTree(load.log().substring(load.log().indexOf('{')))
                .path("visitors");
        assertThat(visitors.path("paid").asInt()).isOne();
        var counts = new TreeMap<String, Long>();
        visitors.path("requests").forEachEntry((route, count) -> counts.put(route, count.asLong()));
        return counts;
    }

    private static Route.FulfillOptions busy(String cause) {
        return new Route.FulfillOptions()
                .setStatus(503)
                .setBody("{\"code\": \"unavailable\", \"errors\": [{\"code\": \"" + cause + "\"}]}");
    }
}
