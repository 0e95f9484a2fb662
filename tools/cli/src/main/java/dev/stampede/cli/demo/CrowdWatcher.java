package dev.stampede.cli.demo;

import dev.stampede.cli.demo.CrowdProgress.Fault;
import dev.stampede.cli.history.History;
import dev.stampede.cli.history.InjectedFault;
import dev.stampede.cli.load.VisitorsRun;
import dev.stampede.cli.report.VisitorsReport;
import dev.stampede.cli.targets.SaleTerms;
import dev.stampede.cli.terminal.Terminal;
import dev.stampede.cli.terminal.Waiting;
import java.io.BufferedReader;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** Runs beside a crowd. It injects the faults that it reads, one at a time, and prints the {@link CrowdProgress} each second. */
final class CrowdWatcher implements VisitorsRun.Listener {

    /** The page polls, and hears nothing while the gateway is down. */
    private static final Duration TIME_TO_TELL_THE_PAGE = Duration.ofMillis(1500);

    private final ShopParts parts;
    private final Duration clickWithin;
    private final BufferedReader input;
    private final Terminal terminal;
    private final List<Fault> faults = new CopyOnWriteArrayList<>();
    private final ReentrantLock injecting = new ReentrantLock(true);
    private volatile boolean checking;
    private volatile CrowdProgress.@Nullable Result result;
    private Runnable printProgress = () -> {};

    CrowdWatcher(ShopParts parts, Duration clickWithin, BufferedReader input, Terminal terminal) {
        this.parts = parts;
        this.clickWithin = clickWithin;
        this.input = input;
        this.terminal = terminal;
    }

    @Override
    public void onAnnounced(SaleTerms sale, History history) {
        printProgress = () -> print(sale, history);
        Thread.ofPlatform().name("progress").daemon().start(() -> {
            while (result == null) {
                print(sale, history);
                Waiting.pause(1000);
            }
        });
        Thread.ofPlatform()
                .name("faults")
                .daemon()
                .start(() -> input.lines().forEach(name -> inject(DemoFault.named(name), sale, history)));
    }

    /** Waits for a fault to heal. The lock is never given back, so no other fault follows. */
    @Override
    @SuppressWarnings("LockNotBeforeTry")
    public void onVisitorsDone() {
        injecting.lock();
        checking = true;
    }

    void finish(VisitorsReport report) {
        result = CrowdProgress.Result.of(report);
        printProgress.run();
    }

    private void inject(DemoFault kind, SaleTerms sale, History history) {
        injecting.lock();
        try {
            faults.add(new Fault(kind, null, null, null));
            print(sale, history);
            // A fault teaches most while the sale is selling. A rush is over so soon that its fault comes first.
            long bestMoment = sale.startsAt() + clickWithin.toMillis() / 8 - 1000;
            Waiting.pause(Math.max(bestMoment - history.now(), TIME_TO_TELL_THE_PAGE.toMillis()));
            Instant start = Instant.ofEpochMilli(history.now());
            faults.set(faults.size() - 1, new Fault(kind, start, null, null));
            print(sale, history);
            String failure = null;
            try {
                breakAndAwaitHealing(kind, sale, history);
            } catch (RuntimeException e) {
                failure = String.valueOf(e.getMessage());
            }
            faults.set(faults.size() - 1, new Fault(kind, start, Instant.ofEpochMilli(history.now()), failure));
            history.add(new InjectedFault(start.toEpochMilli(), history.now(), kind.jsonName(), kind.jsonName()));
        } finally {
            injecting.unlock();
        }
    }

    private void breakAndAwaitHealing(DemoFault kind, SaleTerms sale, History history) {
        var services = new ServiceFaults(parts);
        switch (kind) {
            case KILL_ORDER -> services.kill("order");
            case KILL_SECKILL -> services.kill("seckill");
            case KILL_GATEWAY -> services.kill("gateway");
            case STALL_MYSQL -> services.stallMySql();
            case LOSE_CALLBACKS -> services.loseCallbacks();
            case FREEZE_REDIS -> onRedis(sale, DemoRedisFaults::freeze);
            case RESTART_REDIS -> onRedis(sale, DemoRedisFaults::restart);
            case WIPE_REDIS ->
                onRedis(sale, redis -> {
                    redis.wipe();
                    history.markWipe();
                    redis.masterOfSale(); // There is one again when the sale has been rebuilt.
                });
        }
    }

    private void onRedis(SaleTerms sale, Consumer<DemoRedisFaults> fault) {
        try (var redis = new DemoRedisFaults(parts, sale.id())) {
            fault.accept(redis);
        }
    }

    /** Synchronized, so that no line is older than the one before it. */
    private synchronized void print(SaleTerms sale, History history) {
        var progress =
                new CrowdProgress(sale.id(), CrowdProgress.Told.in(history), List.copyOf(faults), checking, result);
        terminal.note(JsonMapper.shared().writeValueAsString(progress));
    }
}
