package dev.stampede.chassis;

import static dev.stampede.chassis.SampleService.ADMIN;
import static dev.stampede.chassis.SampleService.BUYER;
import static dev.stampede.chassis.SampleService.OTHER_SERVICE;
import static dev.stampede.chassis.SampleService.VISITOR;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.common.auth.ServiceCredential;
import dev.stampede.testkit.TestTokens;
import org.junit.jupiter.api.Test;

class AccessRulesTest {

    @Test
    void aPublicRouteIsPublicOnlyForItsOwnMethod() {
        VISITOR.get("/api/things").expect(200);
        VISITOR.post("/api/things", "{}").expectProblem(401, "unauthenticated", "Sign in");
    }

    @Test
    void everyOtherRouteNeedsAToken() {
        var refusal = VISITOR.get("/api/me").expectProblem(401, "unauthenticated", "Authorization: Bearer");

        assertThat(refusal.header("WWW-Authenticate")).isEqualTo("Bearer");
        assertThat(BUYER.get("/api/me").expect(200).json().asLong()).isEqualTo(7);
    }

    @Test
    void aRefusedTokenIsToldWhy() {
        VISITOR.withToken(TestTokens.expired(7)).get("/api/me").expectProblem(401, "unauthenticated", "expired");
        VISITOR.withToken("nonsense").get("/api/me").expectProblem(401, "unauthenticated", "malformed");
    }

    @Test
    void anExpiredTokenDoesNotCloseAPublicRoute() {
        VISITOR.withToken(TestTokens.expired(7)).get("/api/things").expect(200);
    }

    @Test
    void adminRoutesNeedTheAdminRole() {
        VISITOR.get("/api/admin/me").expectProblem(401, "unauthenticated", "Sign in");
        BUYER.get("/api/admin/me").expectProblem(403, "forbidden", "admin role");
        ADMIN.get("/api/admin/me").expect(200);
    }

    @Test
    void internalRoutesOpenOnlyToTheServiceCredential() {
        OTHER_SERVICE.get("/internal/colour").expect(200);
        VISITOR.get("/internal/colour").expect(401);
        VISITOR.withHeader(ServiceCredential.HEADER, "wrong")
                .get("/internal/colour")
                .expect(401);
        ADMIN.get("/internal/colour").expect(403);
    }

    @Test
    void theServiceCredentialIsNoToken() {
        OTHER_SERVICE.get("/api/me").expect(401);
        OTHER_SERVICE.get("/api/admin/me").expect(401);
    }

    @Test
    void anAmbiguousPathIsRefused() {
        BUYER.get("/api//me").expectProblem(400, "invalid_request", "rejected");
    }

    @Test
    void healthChecksNeedNoToken() {
        VISITOR.get("/actuator/health/liveness").expect(200);
    }
}
