package dev.stampede.sandbox.fault;

import java.time.Instant;
import org.springframework.stereotype.Component;

/** The faults in force. They are kept in memory, so a restart clears them. */
@Component
public class ActiveFaults {

    private volatile Faults faults = Faults.NONE;
    private volatile Instant dropCallbacksUntil = Instant.MIN;

    public Faults get() {
        return faults;
    }

    public boolean dropsCallbacks() {
        return faults.dropCallbacks() || Instant.now().isBefore(dropCallbacksUntil);
    }

    void dropCallbacksUntil(Instant end) {
        dropCallbacksUntil = end;
    }

    void set(Faults faults) {
        this.faults = faults;
    }
}
