package dev.stampede.auth.token;

import dev.stampede.auth.account.Accounts;
import dev.stampede.auth.account.Caller;
import dev.stampede.auth.account.Credentials;
import dev.stampede.auth.account.LoginThrottle;
import dev.stampede.common.auth.PublicKeys;
import dev.stampede.contracts.error.ErrorCode;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import java.time.Duration;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Accounts")
class TokenController {

    record TokenPair(String accessToken, String refreshToken, long expiresIn) {}

    record RefreshRequest(@NotNull String refreshToken) {}

    private final Accounts accounts;
    private final TokenSigner signer;
    private final PublicKeys publicKeys;
    private final LoginThrottle throttle;
    private final RefreshTokens refreshTokens;
    private final Duration accessLife;

    TokenController(
            Accounts accounts,
            TokenSigner signer,
            PublicKeys publicKeys,
            LoginThrottle throttle,
            RefreshTokens refreshTokens,
            TokenSettings settings) {
        this.accounts = accounts;
        this.signer = signer;
        this.publicKeys = publicKeys;
        this.throttle = throttle;
        this.refreshTokens = refreshTokens;
        this.accessLife = settings.accessLife();
    }

    @Operation(
            summary = "Sign in",
            description =
                    "Paste the accessToken under Authorize to try the other routes. A client that sends a random Device-Id header of 16 characters or more, always the same, cannot be locked out by others' guesses.")
    @PostMapping("/api/auth/login")
    TokenPair login(@Valid @RequestBody Credentials credentials, HttpServletRequest request) {
        return throttle.attempt(credentials.username(), Caller.of(request), () -> accounts.signIn(credentials))
                .flatMap(account -> refreshTokens.startLogin(account.requireNotBlocked()))
                .map(this::pair)
                .orElseThrow(() -> ErrorCode.WRONG_PASSWORD.exception());
    }

    @Operation(summary = "Trade a refresh token for a new pair", description = "Each refresh token works once.")
    @PostMapping("/api/auth/refresh")
    TokenPair refresh(@Valid @RequestBody RefreshRequest request) {
        return refreshTokens
                .rotate(request.refreshToken())
                .map(this::pair)
                .orElseThrow(() -> ErrorCode.REFRESH_TOKEN_REFUSED.exception());
    }

    @Operation(summary = "Sign out", description = "An access token that is already out stays good until it expires.")
    @PostMapping("/api/auth/logout")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void logout(@Valid @RequestBody RefreshRequest request) {
        refreshTokens.revoke(request.refreshToken());
    }

    @Operation(summary = "The public keys that check access tokens")
    @GetMapping("/.well-known/jwks.json")
    Map<String, Object> keys() {
        return publicKeys.current().toJSONObject();
    }

    private TokenPair pair(RefreshTokens.Issued issued) {
        String accessToken = signer.signForLogin(issued.account().requireNotBlocked(), issued.loginId(), accessLife);
        return new TokenPair(accessToken, issued.token(), accessLife.toSeconds());
    }
}
