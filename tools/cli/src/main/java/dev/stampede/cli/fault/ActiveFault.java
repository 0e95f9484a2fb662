package dev.stampede.cli.fault;

/** A fault that has been injected, and the way to end it. The soak's report counts faults by {@code kind}. */
record ActiveFault(String kind, String description, Runnable healing) {
    /** The same fault, which is healed only when {@code waiting} has returned or failed. */
    ActiveFault endingAfter(Runnable waiting) {
        return new ActiveFault(kind, description, () -> {
            try {
                waiting.run();
            } finally {
                healing.run();
            }
        });
    }
}
