package dev.stampede.cli.soak.fault;

/** A fault as it really happened. Its times are epoch milliseconds. */
public record InjectedFault(long startedAt, long endedAt, String kind, String description) {}
