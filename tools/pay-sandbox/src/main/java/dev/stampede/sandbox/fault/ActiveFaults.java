package dev.stampede.sandbox.fault;

import org.springframework.stereotype.Component;

/** The faults in force. They are kept in memory, so a restart clears them. */
@Component
public class ActiveFaults {

    private volatile Faults faults = Faults.NONE;

    public Faults get() {
        return faults;
    }

    void set(Faults faults) {
        this.faults = faults;
    }
}
