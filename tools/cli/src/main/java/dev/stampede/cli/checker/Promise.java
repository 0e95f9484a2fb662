package dev.stampede.cli.soak.check;

import java.util.List;

/** The promises of {@code docs/promises.md}. */
public enum Promise {
    NO_OVERSELL("No oversell"),
    NO_UNDERSELL("No undersell"),
    ACCEPTED_IS_KEPT("A 202 is kept"),
    LIMITS_HOLD("Limits hold"),
    MONEY_MATCHES("Money matches"),
    ANSWERS_ARE_TRUE("Answers are true"),
    OVERLOAD_IS_REFUSED("Overload is refused early"),
    LINE_IS_FAIR("The line is fair"),
    NO_BUYER_SLOWS_THE_REST("No one buyer can slow the rest");

    private final String title;

    Promise(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    Breach brokenBy(String what, String... buyerIds) {
        return new Breach(this, what, List.of(buyerIds));
    }
}
