package dev.stampede.cli.relay;

import java.time.Duration;

/**
 * A fault on the connections that one part of the shop opens to another. A name without a number, such as
 * {@code redis}, stands for all its processes.
 *
 * @param delay only for {@link Effect#SLOW}
 */
public record LinkFault(String caller, String target, Effect effect, Duration delay) {
    public enum Effect {
        /** Bytes arrive late, in both directions. */
        SLOW,
        /** No bytes pass. They arrive when the fault ends, as TCP would send them again. */
        CUT,
        /** Requests pass and take effect, but their replies are held back. */
        CUT_REPLIES,
        /** Connections are closed, and the bytes on their way are lost. */
        RESET
    }

    public LinkFault(String caller, String target, Effect effect) {
        this(caller, target, effect, Duration.ZERO);
    }

    boolean covers(String connectionCaller, String connectionTarget) {
        return standsFor(caller, connectionCaller) && standsFor(target, connectionTarget);
    }

    private static boolean standsFor(String name, String process) {
        return process.equals(name) || process.startsWith(name + "-");
    }
}
