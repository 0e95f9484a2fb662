package dev.stampede.sandbox.fault;

import dev.stampede.common.auth.AccessTokens;
import dev.stampede.contracts.error.ErrorCode;
import io.swagger.v3.oas.annotations.Operation;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.validation.Valid;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
class FaultController {

    private final ActiveFaults activeFaults;

    FaultController(ActiveFaults activeFaults) {
        this.activeFaults = activeFaults;
    }

    /** Runs before each route here. Outside {@code /api/admin} the chassis asks for a token, but for no role. */
    @ModelAttribute
    void requireAdmin(HttpServletRequest request) {
        if (!request.isUserInRole(AccessTokens.ADMIN_ROLE)) {
            throw ErrorCode.FORBIDDEN.exception();
        }
    }

    @Operation(tags = "Sandbox", summary = "The faults in force", description = "Needs the admin role.")
    @GetMapping("/sandbox/faults")
    Faults showSandboxFaults() {
        return activeFaults.get();
    }

    @Operation(tags = "Sandbox", summary = "Replace the faults", description = "Needs the admin role. {} clears them.")
    @PutMapping("/sandbox/faults")
    Faults setSandboxFaults(@Valid @RequestBody Faults faults) {
        activeFaults.set(faults);
        return faults;
    }
}
