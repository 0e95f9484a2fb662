package dev.stampede.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ApplicationTest extends Scenario {

    @Test
    void outsideDemoModeItRefusesToStart() {
        assertThatThrownBy(() -> Sandbox.start(0, false)).hasMessageContaining("only in demo mode");
    }

    @Test
    void theOpenApiDocumentHasTheSandboxsOwnRoutesOnly() {
        JsonNode api = sandbox.get("/v3/api-docs").json();

        assertThat(api.path("paths").propertyNames())
                .containsExactlyInAnyOrder("/sandbox/pay", "/sandbox/transactions/{orderId}", "/sandbox/faults");
        assertThat(api.at("/components/schemas").propertyNames())
                .containsExactlyInAnyOrder(
                        "ApiError", "ErrorCode", "Problem", "SandboxFaults", "SandboxScan", "SandboxTransaction");
        assertThat(api.at("/components/schemas/SandboxFaults").toString()).contains("lost_reply");
    }
}
