package dev.stampede.common.faults;

import dev.stampede.common.auth.ServiceCredential;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Conditional;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/** Ends this process as {@code kill -9} would: no shutdown hook runs, and no request is finished. */
@RestController
@Conditional(FaultButtons.class)
public class HaltController {

    private static final int KILLED_BY_SIGNAL_9 = 137;

    private final ServiceCredential credential;

    HaltController(ServiceCredential credential) {
        this.credential = credential;
    }

    /** It checks the credential itself, because the gateway has this route on its public port. */
    @PostMapping("/internal/faults/halt")
    void halt(@RequestHeader(name = ServiceCredential.HEADER, required = false) @Nullable String offered) {
        if (!credential.matches(offered)) {
            throw new ResponseStatusException(HttpStatus.NOT_FOUND);
        }
        Runtime.getRuntime().halt(KILLED_BY_SIGNAL_9);
    }
}
