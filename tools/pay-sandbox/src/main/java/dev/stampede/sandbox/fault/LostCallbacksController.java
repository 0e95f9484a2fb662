package dev.stampede.sandbox.fault;

import dev.stampede.common.faults.FaultButtons;
import java.time.Instant;
import org.springframework.context.annotation.Conditional;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** For the control room's button "Lose callbacks". */
@RestController
@Conditional(FaultButtons.class)
class LostCallbacksController {

    private final ActiveFaults activeFaults;

    LostCallbacksController(ActiveFaults activeFaults) {
        this.activeFaults = activeFaults;
    }

    @PostMapping("/internal/faults/lose-callbacks")
    void loseCallbacks(@RequestParam int seconds) {
        activeFaults.dropCallbacksUntil(Instant.now().plusSeconds(seconds));
    }
}
