package dev.stampede.auth.setup;

import dev.stampede.auth.token.TokenSigner;
import dev.stampede.common.auth.AccessTokens;
import dev.stampede.contracts.warmup.WarmUp;
import dev.stampede.contracts.warmup.WarmUpTokensApi;
import java.time.Instant;
import java.util.List;
import java.util.stream.LongStream;
import org.springframework.web.bind.annotation.RestController;

/** Tokens for the warm-up buyers, who have no account. They count as registered in 1970, so no age rule refuses them. */
@RestController
class WarmUpController implements WarmUpTokensApi {
    private final TokenSigner signer;

    WarmUpController(TokenSigner signer) {
        this.signer = signer;
    }

    @Override
    public List<String> tokens() {
        return LongStream.range(0, WarmUp.BUYERS)
                .parallel()
                .mapToObj(n ->
                        signer.sign(WarmUp.FIRST_ID + n, List.of(AccessTokens.BUYER_ROLE), Instant.EPOCH, WarmUp.LIFE))
                .toList();
    }
}
