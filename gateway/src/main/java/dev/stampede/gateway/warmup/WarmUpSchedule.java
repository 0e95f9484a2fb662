package dev.stampede.gateway.warmup;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.stampede.gateway.traffic.Traffic;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** When to warm up: at the start, and ahead of a sale that follows a quiet time. */
@Component
class WarmUpSchedule implements ApplicationRunner {
    private static final Logger log = LoggerFactory.getLogger(WarmUpSchedule.class);
    private static final Duration WAIT_FOR_THE_OTHERS = Duration.ofSeconds(60);
    private static final Duration QUIET = Duration.ofMinutes(30);
    private static final Duration AHEAD = Duration.ofMinutes(2);

    private final WarmUpRunner runner;
    private final Traffic traffic;
    private final Duration timeLimit;
    private volatile Instant lastWarmUp = Instant.now();

    WarmUpSchedule(WarmUpRunner runner, Traffic traffic, WarmUpSettings settings) {
        this.runner = runner;
        this.traffic = traffic;
        this.timeLimit = settings.rehearsal();
    }

    /** In the background, so the shop is open meanwhile. A gateway that sees real buyers skips the warm-up. */
    @Override
    public void run(ApplicationArguments arguments) {
        Thread.ofPlatform().name("warm-up").daemon().start(this::warmUpOnceTheOthersAreUp);
    }

    private void warmUpOnceTheOthersAreUp() {
        Instant giveUpAt = Instant.now().plus(WAIT_FOR_THE_OTHERS);
        while (timeLimit.isPositive() && isQuiet()) {
            try {
                warmUp();
                return;
            } catch (RuntimeException notYetUp) {
                if (Instant.now().isAfter(giveUpAt)) {
                    log.warn("Going on without a warm-up: {}", notYetUp.toString());
                    return;
                }
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(500));
            }
        }
    }

    @Scheduled(fixedDelay = 30, timeUnit = TimeUnit.SECONDS)
    void warmUpAheadOfASale() {
        Instant now = Instant.now();
        if (timeLimit.isPositive()
                && isQuiet()
                && lastWarmUp.plus(QUIET).isBefore(now)
                && runner.nextStart()
                        .filter(start -> start.isBefore(now.plus(AHEAD)) && start.isAfter(now.plus(timeLimit)))
                        .isPresent()) {
            warmUp();
        }
    }

    private void warmUp() {
        Instant lastBusy = traffic.lastBusy();
        long purchases = runner.run(timeLimit, () -> traffic.lastBusy().equals(lastBusy));
        lastWarmUp = Instant.now();
        log.info("Warmed up with {} purchases", purchases);
    }

    private boolean isQuiet() {
        return traffic.lastBusy().plus(QUIET).isBefore(Instant.now());
    }
}
