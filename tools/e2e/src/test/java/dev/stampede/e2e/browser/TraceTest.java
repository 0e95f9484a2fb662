package dev.stampede.e2e.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Page;
import dev.stampede.e2e.shop.Order;
import dev.stampede.e2e.shop.Sale;
import dev.stampede.e2e.shop.Shop;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

/** Traces, on a real Zipkin. */
class TraceTest {
    @RegisterExtension
    final Visitor visitor = new Visitor();

    @Test
    void aPurchaseIsOneTraceThatItsPageAndItsPaymentLinkTo() {
        visitor.register();
        Order order = Order.in(Sale.withStock(1), visitor.elsewhere()).paid();

        List<JsonNode> spans = await().until(() -> spansOf("0000" + order.id()), found -> found.size() == 5);
        Map<String, String> names = spans.stream()
                .collect(toMap(
                        span -> span.path("id").asString(),
                        span -> span.path("name").asString()));
        assertThat(spans)
                .map(span -> "%s: %s < %s"
                        .formatted(
                                span.at("/localEndpoint/serviceName").asString(),
                                span.path("name").asString(),
                                names.get(span.path("parentId").asString(""))))
                .containsExactlyInAnyOrder(
                        "gateway: purchase < null",
                        "seckill: batch < purchase",
                        "seckill: purchase.lua < purchase",
                        "order: stream < purchase.lua",
                        "order: mysql transaction < stream");
        JsonNode payment = await().until(() -> spansOf("0001" + order.id()), found -> !found.isEmpty())
                .getFirst();
        assertThat(payment.at("/tags/link.trace").asString()).isEqualTo("0000" + order.id());

        visitor.open("/orders/" + order.id());
        try (var elsewhere = Chromium.SHARED.newContext()) {
            Page viewer = elsewhere.newPage();
            viewer.navigate(visitor.link("What happened to my click").getAttribute("href"));
            assertThat(viewer.getByText("mysql transaction").first()).isVisible();
        }
    }

    private static List<JsonNode> spansOf(String traceId) {
        var answer = Shop.SHARED.zipkin.once("GET", "/api/v2/trace/" + traceId, null);
        return answer.status() == 200 ? answer.body().valueStream().toList() : List.of();
    }
}
