package dev.stampede.cli.load;

/** What a run of any kind ends with. Its components are the fields of {@code --json}. */
sealed interface Result permits Report, LineReport, LimitReport {
    /** Whether the shop's audits and the tool's own check all hold. */
    boolean ok();

    String describe();
}
