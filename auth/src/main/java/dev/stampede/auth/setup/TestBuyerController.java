package dev.stampede.auth.setup;

import dev.stampede.auth.account.Accounts;
import dev.stampede.auth.token.TokenSigner;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import java.time.Duration;
import java.util.List;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
@ConditionalOnBooleanProperty("stampede.demo")
@Tag(name = "Admin")
class TestBuyerController {

    record TestBuyersRequest(@NotNull @Min(1) @Max(10_000) Integer count) {}

    record TestBuyers(List<String> tokens) {}

    private final Accounts accounts;
    private final TokenSigner signer;

    TestBuyerController(Accounts accounts, TokenSigner signer) {
        this.accounts = accounts;
        this.signer = signer;
    }

    @Operation(summary = "Make buyers for a load test", description = "Demo mode only. Each token is good for a day.")
    @PostMapping("/api/admin/test-buyers")
    TestBuyers createTestBuyers(@Valid @RequestBody TestBuyersRequest request) {
        return new TestBuyers(accounts.createTestBuyers(request.count()).parallelStream()
                .map(buyer -> signer.sign(buyer, Duration.ofDays(1)))
                .toList());
    }
}
