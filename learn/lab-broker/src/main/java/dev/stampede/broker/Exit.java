package dev.stampede.broker;

/** RocketMQ's threads would keep a failed process alive, and the lab would wait for it for ever. */
final class Exit {

    private Exit() {}

    static void ifThisThreadFails() {
        Thread.currentThread().setUncaughtExceptionHandler((_, failure) -> {
            System.err.println(failure);
            Runtime.getRuntime().halt(1);
        });
    }
}
