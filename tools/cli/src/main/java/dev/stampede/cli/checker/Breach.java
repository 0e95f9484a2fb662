package dev.stampede.cli.soak.check;

import java.util.List;

/** One case in which a promise was not kept, and the buyers whose history shows it. */
public record Breach(Promise promise, String what, List<String> buyerIds) {}
