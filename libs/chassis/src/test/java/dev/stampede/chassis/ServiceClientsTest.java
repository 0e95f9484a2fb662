package dev.stampede.chassis;

import static dev.stampede.chassis.SampleService.BUYER;
import static dev.stampede.chassis.SampleService.CREDENTIAL;
import static dev.stampede.chassis.SampleService.ORDER_1;
import static dev.stampede.chassis.SampleService.ORDER_2;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stampede.common.api.RequestId;
import dev.stampede.common.auth.ServiceCredential;
import dev.stampede.testkit.StubService;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ServiceClientsTest {

    private static final List<StubService> INSTANCES = List.of(ORDER_1, ORDER_2);

    @BeforeEach
    void bothInstancesAnswer() {
        INSTANCES.forEach(StubService::reset);
        INSTANCES.forEach(instance -> instance.answer(200, "42"));
    }

    @Test
    void aCallCarriesTheCredentialAndTheRequestIdButNotTheBuyersToken() {
        BUYER.withHeader(RequestId.HEADER, "trace-1").get("/api/calls/order").expect(200);

        assertThat(received()).singleElement().satisfies(request -> {
            assertThat(request.uri()).isEqualTo("/internal/things?size=2");
            assertThat(request.headers().get(ServiceCredential.HEADER)).containsExactly(CREDENTIAL);
            assertThat(request.headers().get(RequestId.HEADER)).containsExactly("trace-1");
            assertThat(request.headers().get("Authorization")).isNull();
        });
    }

    @Test
    void aCallThatMeetsAFrozenInstanceIsSentWholeToTheNext() {
        ORDER_1.freeze();

        // Instances take turns, so the first call may not meet it.
        await().until(() -> {
            assertThat(BUYER.get("/api/calls/order").expect(200).json().asInt()).isEqualTo(42);
            return !ORDER_1.requests().isEmpty();
        });

        assertThat(received()).extracting(StubService.Request::body).containsOnly("question");
    }

    @Test
    void aReplyThatStopsAfterItsHeadersIsA503() {
        INSTANCES.forEach(StubService::freezeAfterHeaders);

        BUYER.get("/api/calls/order").expectProblem(503, "unavailable", "order service");

        assertThat(received()).hasSize(2);
    }

    @Test
    void aServerErrorIsA503AndIsNotSentAgain() {
        INSTANCES.forEach(instance -> instance.answer(500, "{}"));

        BUYER.get("/api/calls/order").expectProblem(503, "unavailable", "order service");

        assertThat(received()).hasSize(1);
    }

    @Test
    void aServiceWithNoLivingInstanceIsA503() {
        BUYER.get("/api/calls/cart").expectProblem(503, "unavailable", "cart service");
    }

    private static List<StubService.Request> received() {
        return INSTANCES.stream()
                .flatMap(instance -> instance.requests().stream())
                .toList();
    }
}
