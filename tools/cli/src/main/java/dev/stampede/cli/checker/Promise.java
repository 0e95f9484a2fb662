package dev.stampede.cli.checker;

/** The promises of {@code docs/promises.md}, and then what a single drill or run asks besides. */
public enum Promise {
    NO_OVERSELL("No oversell"),
    NO_UNDERSELL("No undersell"),
    ACCEPTED_IS_KEPT("A 202 is kept"),
    LIMITS_HOLD("Limits hold"),
    MONEY_MATCHES("Money matches"),
    ANSWERS_ARE_TRUE("Answers are true"),
    OVERLOAD_IS_REFUSED("Overload is refused early"),
    LINE_IS_FAIR("The line is fair"),
    NO_BUYER_SLOWS_THE_REST("No one buyer can slow the rest"),
    ONLY_WHAT_IS_ON_THE_SHELF("Only what is on the shelf sells"),

    REQUESTS_SUCCEED("Requests succeed"),
    /** A stall of the machine can break this one, but no other. */
    IN_TIME("Time limits hold");

    private final String title;

    Promise(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }
}
