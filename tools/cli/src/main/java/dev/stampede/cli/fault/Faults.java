package dev.stampede.cli.soak.fault;

import java.io.IOException;
import java.util.List;

/** Where a soak's faults come from. */
public interface Faults extends AutoCloseable {

    /** Returns when every fault of the next minute has ended, and every process is ready again. */
    void runMinute(String adminToken) throws IOException, InterruptedException;

    /** In the order of their starts. */
    List<InjectedFault> injected();

    @Override
    default void close() {}
}
