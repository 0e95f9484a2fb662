package dev.stampede.cli.soak.fault;

import java.io.IOException;

/** A fault that has been injected, and the way to end it. */
record ActiveFault(String description, Healing healing) {
    interface Healing {
        void run() throws IOException, InterruptedException;
    }
}
