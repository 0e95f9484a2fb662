package dev.stampede.gateway.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.common.api.Ids;
import dev.stampede.common.api.Json;
import dev.stampede.common.auth.ServiceCredential;
import dev.stampede.contracts.BuyerAddress;
import dev.stampede.contracts.catalog.Uploads;
import dev.stampede.contracts.payment.CodeRefusal;
import dev.stampede.testkit.StubService;
import dev.stampede.testkit.TestClient;
import dev.stampede.testkit.TestTokens;
import dev.stampede.testkit.Workspace;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.springframework.context.ConfigurableApplicationContext;

/** A real gateway in front of stubs. Each service has a dead instance, and then the healthy one. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ProxyTest {

    @AutoClose
    private static final StubService HEALTHY = new StubService();

    /** Both instances of the order service. */
    @AutoClose
    private static final StubService ORDER = new StubService();

    private static final TestClient VISITOR = new TestClient(Workspace.freePort());

    private static ConfigurableApplicationContext gateway;

    @BeforeAll
    static void startTheGateway() {
        HEALTHY.answer(request -> request.uri().equals("/internal/active-accounts")
                ? new StubService.Response(204, "")
                : new StubService.Response(200, "{\"openapi\": \"3.1.0\", \"paths\": {\"/api/cart\": {}}}"));
        gateway = TestGateway.start(
                VISITOR.port(),
                StubService.deadAddress() + "," + HEALTHY.address(),
                Map.of(
                        "stampede.services.order",
                        ORDER.address() + "," + ORDER.address(),
                        "stampede.timeouts.request",
                        "4s"));
    }

    @AfterAll
    static void stopTheGateway() {
        gateway.close();
    }

    @Test
    void aRequestThatNeverArrivedGoesWholeToTheNextInstance() {
        // Instances take turns, so one of two requests in a row meets the dead one.
        for (int i = 0; i < 2; i++) {
            VISITOR.withHeader(ServiceCredential.HEADER, "only services may send this")
                    .post("/api/cart/items?a=%20b", "{\"quantity\": 1}")
                    .expect(200);
        }

        assertThat(received(HEALTHY, "/api/cart/items?a=%20b")).hasSize(2).allSatisfy(request -> {
            assertThat(request.body()).isEqualTo("{\"quantity\": 1}");
            assertThat(request.headers().get(ServiceCredential.HEADER)).isNull();
        });
    }

    @Test
    void aRequestThatMayHaveTakenEffectIsNotSentAgain() {
        ORDER.freeze();
        try {
            VISITOR.post("/api/orders", "{}").expectProblem(503, "unavailable", "order service");
        } finally {
            ORDER.resume();
        }

        assertThat(received(ORDER, "/api/orders")).hasSize(1);
    }

    @Test
    void aServiceThatFreezesInTheMiddleOfItsReplyDoesNotHoldTheCaller() {
        ORDER.freezeAfterHeaders();
        try {
            VISITOR.get("/api/orders/1").expectProblem(503, "unavailable", "order service");
        } finally {
            ORDER.resume();
        }

        VISITOR.get("/api/orders/1").expect(200);
    }

    @Test
    void aRefusedPaymentCodeIsReportedToOrderUntilOrderConfirmsIt() {
        String orderId = Ids.newTimeId();
        String path = "/api/orders/" + orderId + "/payment";
        ORDER.answer(503, "{}");
        try {
            VISITOR.withToken(TestTokens.buyer(7))
                    .withHeader(BuyerAddress.HEADER, "203.0.113.7")
                    .post(path, "")
                    .expect(503);
            await().until(() -> received(ORDER, "/internal/code-refusals").size() > 2);
        } finally {
            ORDER.answer(request -> request.uri().equals("/internal/code-refusals")
                    ? new StubService.Response(204, "")
                    : new StubService.Response(200, "{}"));
        }

        assertThat(received(ORDER, path).getFirst().headers().get(BuyerAddress.HEADER))
                .containsExactly("127.0.0.1");
        assertThat(Json.readList(
                        received(ORDER, "/internal/code-refusals").getLast().body(), CodeRefusal.class))
                .filteredOn(refusal -> refusal.orderId().equals(orderId))
                .singleElement()
                .matches(refusal -> refusal.buyerId() == 7)
                .matches(refusal -> refusal.retryAt().isAfter(refusal.askedAt()));
    }

    @Test
    void aQueryArrivesAsItWasSent() {
        String search = "/api/products?q=%E8%8C%B6&spm=YQ==";

        VISITOR.get(search).expect(200);

        assertThat(received(HEALTHY, search)).hasSize(1);
    }

    @Test
    void anUnknownRouteIsAProblem() {
        VISITOR.get("/api/nothing").expectProblem(404, "not_found", "GET /api/nothing");
    }

    /** Runs last. It calls every service, after which the other tests would not meet a dead instance. */
    @Test
    @Order(Integer.MAX_VALUE)
    void theApiDescriptionIsJoinedDespiteDeadInstances() {
        assertThat(VISITOR.get("/v3/api-docs").expect(200).json().path("paths").propertyNames())
                .contains("/api/cart");
    }

    @Test
    void anActiveBuyerIsReportedDespiteADeadCatalogInstance() {
        VISITOR.withToken(TestTokens.buyer(77)).get("/api/auth/me").expect(200);

        await().untilAsserted(() -> assertThat(received(HEALTHY, "/internal/active-accounts"))
                .anyMatch(report -> report.body().matches(".*[\\[,]77[],].*")));
    }

    @Test
    void onlyAnAdminMaySendAFileAndItArrivesWholeUpToItsLimit() {
        String file = "x".repeat(Uploads.MAX_PICTURE_MEGABYTES << 20);
        TestClient admin = VISITOR.withToken(TestTokens.admin(1));

        VISITOR.withToken(TestTokens.buyer(2)).post(Uploads.PICTURE_PATH, "x").expectProblem(403, "forbidden", "admin");
        admin.post(Uploads.PICTURE_PATH, file + "x").expectProblem(413, "too_large", "5 MB");
        for (int i = 0; i < 2; i++) {
            admin.post(Uploads.PICTURE_PATH, file).expect(200);
        }

        assertThat(received(HEALTHY, Uploads.PICTURE_PATH))
                .extracting(request -> request.body().length())
                .containsExactly(file.length(), file.length());
    }

    private static List<StubService.Request> received(StubService instance, String uri) {
        return instance.requests().stream()
                .filter(request -> request.uri().equals(uri))
                .toList();
    }
}
