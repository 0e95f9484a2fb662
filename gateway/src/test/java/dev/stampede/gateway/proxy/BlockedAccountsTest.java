package dev.stampede.gateway.proxy;

import static dev.stampede.gateway.proxy.TestGateway.SAVED_BLOCK_LIST;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.common.api.Json;
import dev.stampede.contracts.auth.BlockList;
import dev.stampede.contracts.auth.EndedLogins;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import dev.stampede.contracts.purchase.Ticket;
import dev.stampede.testkit.StubService;
import dev.stampede.testkit.TestClient;
import dev.stampede.testkit.TestRedis;
import dev.stampede.testkit.TestTokens;
import dev.stampede.testkit.Workspace;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;

/** Real gateways that start while auth is down. Every other service says yes to everything. */
class BlockedAccountsTest {
    private static final long SCALPER = 7001;
    private static final long ALICE = 7002;
    private static final String PURCHASES = "/api/sales/1/purchases";
    private static final String CHECKOUT = "/api/orders";

    @AutoClose
    private final StubService auth = new StubService();

    @AutoClose
    private final StubService others = new StubService();

    private TestClient visitor = new TestClient(0);

    @BeforeEach
    void haveNoListAnywhere() {
        TestRedis.SHARED.commands().del(SAVED_BLOCK_LIST);
        auth.answer(503, "{}");
        others.answer(request ->
                new StubService.Response(200, request.uri().startsWith(Purchase.PATH) ? acceptAll(request) : "{}"));
    }

    @Test
    void aGatewayThatStartsWhileAuthIsDownRefusesTheBlockedAndServesTheRest() {
        auth.answer(200, Json.write(new BlockList(5, Set.of(SCALPER), Map.of())));
        try (var _ = startGateway()) {
            // The copy also comes back after Redis has lost it, without auth.
            auth.answer(503, "{}");
            TestRedis.SHARED.commands().del(SAVED_BLOCK_LIST);
            awaitSavedVersion(5);
        }

        try (var _ = startGateway()) {
            as(SCALPER).post(PURCHASES, "{}").expectProblem(403, "blocked", "");
            as(SCALPER).post(CHECKOUT, "{}").expectProblem(403, "blocked", "");
            as(ALICE).post(PURCHASES, "{}").expect(202);
            as(ALICE).post(CHECKOUT, "{}").expect(200);

            // Auth is back from a restore, with a lower version.
            auth.answer(200, Json.write(new BlockList(2, Set.of(ALICE), Map.of())));
            awaitSavedVersion(2);
            as(ALICE).post(PURCHASES, "{}").expectProblem(403, "blocked", "");
        }
    }

    @Test
    void aTokenWhoseLoginHasEndedReachesNoService() {
        auth.answer(200, Json.write(new BlockList(1, Set.of(), Map.of(ALICE, new EndedLogins(1, null)))));
        try (var _ = startGateway()) {
            as(ALICE).post(PURCHASES, "{}").expectProblem(401, "unauthenticated", "ended");
            as(ALICE).get("/api/orders?of=alice").expect(200);
            as(SCALPER).get("/api/orders?of=another").expect(200);

            assertThat(others.requests())
                    .filteredOn(request -> request.uri().contains("?of="))
                    .map(request -> request.headers().containsKey("Authorization"))
                    .containsExactly(false, true);
        }
    }

    @Test
    void withNoListAtAllNobodyBuysUntilAuthIsBackAndEverybodyCanRead() {
        try (var _ = startGateway()) {
            as(SCALPER).post(PURCHASES, "{}").expectProblem(503, "unavailable", "auth");
            as(SCALPER).post(CHECKOUT, "{}").expectProblem(503, "unavailable", "auth");
            as(ALICE).get("/api/orders").expect(200);

            auth.answer(200, Json.write(new BlockList(1, Set.of(SCALPER), Map.of())));
            awaitSavedVersion(1);

            as(SCALPER).post(PURCHASES, "{}").expectProblem(403, "blocked", "");
            as(ALICE).post(PURCHASES, "{}").expect(202);
        }
    }

    private ConfigurableApplicationContext startGateway() {
        visitor = new TestClient(Workspace.freePort());
        return TestGateway.startOnRedisAsItIs(
                visitor.port(),
                others.address().toString(),
                Map.of("stampede.services.auth", auth.address(), "stampede.timeouts.request", "30s"));
    }

    private TestClient as(long accountId) {
        return visitor.withToken(TestTokens.buyer(accountId));
    }

    private static void awaitSavedVersion(long version) {
        await().until(() ->
                Long.toString(version).equals(TestRedis.SHARED.commands().hget(SAVED_BLOCK_LIST, "version")));
    }

    private static String acceptAll(StubService.Request batch) {
        Map<String, PurchaseResult> results = Json.readList(batch.body(), Purchase.class).stream()
                .collect(toMap(
                        Purchase::id, purchase -> new PurchaseResult.Accepted(Ticket.reserved(purchase, null), 0)));
        return Json.write(new PurchaseResult.Batch(results));
    }
}
