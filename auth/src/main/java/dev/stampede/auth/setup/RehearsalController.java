package dev.stampede.auth.setup;

import dev.stampede.auth.token.TokenSigner;
import dev.stampede.common.auth.AccessTokens;
import dev.stampede.common.purchase.Rehearsal;
import java.util.List;
import java.util.stream.LongStream;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Tokens for buyers who have no account. */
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
                .mapToObj(n -> signer.sign(Rehearsal.FIRST_ID + n, List.of(AccessTokens.BUYER_ROLE), Rehearsal.LIFE))
                .toList();
    }
}
