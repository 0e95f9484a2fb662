package dev.stampede.auth.setup;

import dev.stampede.auth.token.TokenSigner;
import dev.stampede.common.auth.AccessTokens;
import dev.stampede.common.warmup.Rehearsal;
import java.time.Instant;
import java.util.List;
import java.util.stream.LongStream;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Tokens for the warm-up buyers, who have no account. They count as registered in 1970, so no age rule refuses them. */
@RestController
class RehearsalController {
    private final TokenSigner signer;

    RehearsalController(TokenSigner signer) {
        this.signer = signer;
    }

    @PostMapping(Rehearsal.PATH)
    List<String> tokens() {
        return LongStream.range(0, Rehearsal.BUYERS)
                .parallel()
                .mapToObj(n -> signer.sign(
                        Rehearsal.FIRST_ID + n, List.of(AccessTokens.BUYER_ROLE), Instant.EPOCH, Rehearsal.LIFE))
                .toList();
    }
}
