package dev.stampede.e2e.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.stampede.e2e.fuzz.OddRequests.OddRequest;
import dev.stampede.e2e.shop.Shop;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.awaitility.core.ConditionTimeoutException;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Sends odd requests to every route in the OpenAPI document. The seed picks a quarter of them: {@code -Dfuzz.seed=N}
 * picks others, and {@code -Dfuzz.percent=100} sends them all.
 */
class FuzzTest {

    private static final long SEED = Long.getLong("fuzz.seed", 1);
    private static final int PERCENT = Integer.getInteger("fuzz.percent", 25);
    private static final int AT_ONCE = 8;
    private static final Shop shop = Shop.SHARED;
    private static final int PORT = URI.create(shop.gateway(0).url()).getPort();

    private static final List<String> PAGES =
            List.of("/", "/docs", "/v3/api-docs", "/web/index.html", "/images/products/tea.svg", "/sandbox");

    /** It answers in WeChat Pay's format, and not with a problem. */
    private static final String CALLBACK = "POST /api/payments/wechat/notify";

    /** The routes whose first request cannot succeed here, each with words that only its own code says. */
    private static final Map<String, String> REFUSALS = Map.ofEntries(
            Map.entry(CALLBACK, "Wechatpay-Timestamp"),
            Map.entry("POST /api/admin/crowd", "buyers must be"),
            Map.entry("POST /api/admin/faults/{kind}", "no such fault"),
            Map.entry("POST /api/admin/set-aside/{id}/retry", "no set-aside entry"),
            Map.entry("DELETE /api/sales/{id}/tickets/{ticketId}", "no ticket"),
            Map.entry("POST /api/sales/{id}/invitation", "no such invitation"),
            Map.entry("POST /api/admin/payments/mismatches/{id}/resolve", "no mismatch"),
            Map.entry("DELETE /api/admin/images/{name}", "no picture"),
            Map.entry("POST /api/admin/images", "not a PNG"),
            Map.entry("POST /api/admin/products/import", "headings"),
            Map.entry("POST /api/admin/orders/shipments", "headings"),
            Map.entry("POST /api/auth/password", "wrong_current_password"),
            Map.entry("PUT /api/auth/email", "wrong_current_password"),
            Map.entry("POST /api/auth/erase", "wrong_current_password"),
            Map.entry("POST /api/auth/reset", "The link"),
            Map.entry("POST /api/auth/email/confirm", "The link"));

    @TestFactory
    Stream<DynamicTest> noOddRequestIsAServerError() {
        List<Route> routes =
                Route.allIn(shop.anonymous().get("/v3/api-docs").expect(200).body());
        assertThat(routes).hasSizeGreaterThan(50);
        return Stream.concat(routes.stream(), PAGES.stream().map(Route::page))
                .map(route -> dynamicTest(route.toString(), () -> fuzz(route)));
    }

    private static void fuzz(Route route) {
        try (var data = new RouteData(route)) {
            Response first = send(data.request());
            data.note(first);
            assertThat(reaches(route, first))
                    .as("%s reaches its route, but got %s", data.request(), first)
                    .isTrue();

            var random = new Random(SEED + route.toString().hashCode());
            List<OddRequest> requests = new OddRequests(route, data, random).sample(PERCENT / 100.0);
            List<Response> responses = requests.stream()
                    .gather(Gatherers.mapConcurrent(AT_ONCE, odd -> send(odd.request())))
                    .toList();
            responses.forEach(data::note);

            var findings = new StringBuilder();
            for (int i = 0; i < requests.size(); i++) {
                String fault = faultIn(route, data.request(), requests.get(i), responses.get(i));
                if (fault != null) {
                    findings.append(
                            "%n%s: %s -> %s".formatted(fault, requests.get(i).request(), responses.get(i)));
                }
            }
            assertThat(findings.toString()).as("%s with seed %d", route, SEED).isEmpty();
        } finally {
            resetRateLimits();
        }
    }

    /** Only a route's own code answers with a success or a conflict. */
    private static boolean reaches(Route route, Response response) {
        String refusal = REFUSALS.get(route.toString());
        return refusal == null
                ? response.status() < 300 || response.status() == 409
                : response.body().contains(refusal);
    }

    /** Null if the answer is right. */
    private static String faultIn(Route route, Request valid, OddRequest odd, Response response) {
        int status = response.status();
        boolean hasGoodToken = valid.headers()
                .get("Authorization")
                .equals(odd.request().headers().get("Authorization"));
        if (status >= 500) {
            return "a server error";
        }
        if (status == 429 || (status == 401 && hasGoodToken && !route.path().startsWith("/api/auth/"))) {
            return "did not reach the route";
        }
        if (status == 401 && !response.headers().containsKey("WWW-Authenticate")) {
            return "no WWW-Authenticate";
        }
        if (odd.cause() != null && (status != 400 || !response.body().contains(odd.cause()))) {
            return "not a 400 that names " + odd.cause();
        }
        if (status >= 400 && !response.isProblem() && mustBeAProblem(route, odd.request(), status)) {
            return "an error that is not a problem";
        }
        return status >= 400 && response.body().matches("(?s).*(java\\.|tools\\.jackson|springframework|Exception).*")
                ? "names a Java class"
                : null;
    }

    /** Netty itself refuses a malformed Host, and Spring a range outside a page. Those errors have no body. */
    private static boolean mustBeAProblem(Route route, Request request, int status) {
        return !route.toString().equals(CALLBACK)
                && !request.method().equals("HEAD")
                && request.headers().get("Host").equals(RouteData.HOST)
                && status != 416;
    }

    /** Tries again after a 429 or a 503, as a client does. One that does not go away is returned. */
    private static Response send(Request odd) {
        // The shared shop has too many orders to export them for every request.
        Request request = odd.segments().containsAll(List.of("orders", "export"))
                ? odd.withQuery(odd.query() + "&stuck=true")
                : odd;
        Response first = request.sendTo(PORT);
        if (!first.isTemporary()) {
            return first;
        }
        try {
            return await().atMost(Duration.ofSeconds(4))
                    .pollInSameThread()
                    .pollDelay(Duration.ZERO)
                    .until(
                            () -> {
                                resetRateLimits();
                                if (request.segments().contains("auth")) {
                                    shop.mysql.query("auth", "DELETE FROM throttles");
                                }
                                return request.sendTo(PORT);
                            },
                            response -> !response.isTemporary());
        } catch (ConditionTimeoutException stillTemporary) {
            return request.sendTo(PORT);
        }
    }

    private static void resetRateLimits() {
        Stream.of("rate:*", "sale:{guesses}:*")
                .forEach(keys -> shop.redis.commands().keys(keys).forEach(shop.redis.commands()::del));
    }
}
