package dev.stampede.cli.drill;

/** What a drill can switch off, to show that its checks can fail. */
public enum Safeguard {
    /** Waiting for a replica to confirm a write. */
    WAIT,
    /** Redis's append-only file. */
    AOF
}
