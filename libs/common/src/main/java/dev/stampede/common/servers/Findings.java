package dev.stampede.common.servers;

import java.util.LinkedHashSet;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a server lacks of that which the shop's promises rest on. */
public final class Findings {
    private static final Logger log = LoggerFactory.getLogger(Findings.class);

    private final String server;
    private final Set<String> missing = new LinkedHashSet<>();
    private final Set<String> notDurable = new LinkedHashSet<>();
    private final Set<String> unknown = new LinkedHashSet<>();

    public Findings(String server) {
        this.server = server;
    }

    /** The shop cannot work without it. */
    public void require(boolean met, String otherwise) {
        if (!met) {
            missing.add(otherwise);
        }
    }

    /** Without it, a crash of the server can lose what a buyer was promised. */
    public void requireForDurability(boolean met, String otherwise) {
        if (!met) {
            notDurable.add(otherwise);
        }
    }

    /** The server would not say. */
    public void cannotTell(String what) {
        unknown.add(what);
    }

    /** Stops the start, and names all that is missing. */
    public void enforce(boolean acceptDataLoss) {
        unknown.forEach(what -> log.warn("{} would not say, so check yourself: {}", server, what));
        if (acceptDataLoss) {
            notDurable.forEach(what -> log.warn("A crash of {} can lose orders: {}", server, what));
        } else if (!notDurable.isEmpty()) {
            missing.addAll(notDurable);
            missing.add("To run with the risk that a crash loses orders, set STAMPEDE_ACCEPT_DATA_LOSS=true.");
        }
        if (!missing.isEmpty()) {
            throw new IllegalStateException(server + " does not fit the shop. " + String.join(" ", missing));
        }
    }
}
