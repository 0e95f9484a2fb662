package dev.stampede.gateway.warmup;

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

    /** A number of purchases and not a time, because a slow machine needs as many purchases as a fast one to compile its code. */
    private static final int ALL_PURCHASES = 60_000;

    /** The first purchases bring most of the speed. The others follow when the gateway has said that it is ready. */
    private static final int PURCHASES_BEFORE_READY = 10_000;

    private final WarmUpRunner runner;
    private final Traffic traffic;
    private final Duration timeLimit;
    private volatile Instant lastWarmUp = Instant.now();

    WarmUpSchedule(WarmUpRunner runner, Traffic traffic, WarmUpSettings settings) {
        this.runner = runner;
        this.traffic = traffic;
        this.timeLimit = settings.rehearsal();
    }

    /** The port is already open. A gateway that restarts during a sale sees real buyers, and skips the warm-up. */
    @Override
    public void run(ApplicationArguments arguments) throws InterruptedException {
        Instant giveUpAt = Instant.now().plus(WAIT_FOR_THE_OTHERS);
        while (timeLimit.isPositive() && isQuiet()) {
            try {
                warmUpAtTheStart();
                return;
            } catch (RuntimeException notYetUp) {
                if (Instant.now().isAfter(giveUpAt)) {
                    log.warn("Starting without a warm-up: {}", notYetUp.toString());
                    return;
                }
                Thread.sleep(500);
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
            warmUp(ALL_PURCHASES, timeLimit);
            runner.runWinners(Duration.between(Instant.now(), now.plus(timeLimit)), this::isQuiet);
        }
    }

    private void warmUpAtTheStart() {
        Instant end = Instant.now().plus(timeLimit);
        warmUp(PURCHASES_BEFORE_READY, timeLimit);
        Duration timeLeft = Duration.between(Instant.now(), end);
        if (timeLeft.isPositive() && isQuiet()) {
            Thread.ofPlatform().name("warm-up").daemon().start(() -> finishWarmingUp(timeLeft));
        }
    }

    private void finishWarmingUp(Duration timeLeft) {
        try {
            warmUp(ALL_PURCHASES - PURCHASES_BEFORE_READY, timeLeft);
            runner.runWinners(timeLimit, this::isQuiet);
        } catch (RuntimeException serviceAway) {
            log.info("The warm-up ended early: {}", serviceAway.toString());
        }
    }

    private void warmUp(int enough, Duration time) {
        Instant lastBusy = traffic.lastBusy();
        long purchases = runner.run(enough, time, () -> traffic.lastBusy().equals(lastBusy));
        lastWarmUp = Instant.now();
        log.info("Warmed up with {} purchases", purchases);
    }

    private boolean isQuiet() {
        return traffic.lastBusy().plus(QUIET).isBefore(Instant.now());
    }
}
