package dev.stampede.sandbox.fault;

import org.springframework.stereotype.Component;

/** The faults in force. They are kept in memory, so a restart mends the sandbox. */
@Component
public class Switchboard {

    private volatile Faults faults = Faults.NONE;

    public Faults faults() {
        return faults;
    }

    void set(Faults faults) {
        this.faults = faults;
    }
}
