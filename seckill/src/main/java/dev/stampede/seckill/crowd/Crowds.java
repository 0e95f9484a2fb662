package dev.stampede.seckill.crowd;

import dev.stampede.common.api.Json;
import jakarta.annotation.PreDestroy;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Runs {@code stampede load} as a child process, one run at a time in the whole shop. */
@Component
@ConditionalOnBooleanProperty("stampede.demo")
class Crowds {
    private static final Logger log = LoggerFactory.getLogger(Crowds.class);
    private static final String RUN = "crowd:{crowd}:run";
    private static final String RUNNING = "crowd:{crowd}:running";
    private static final Duration LONGEST_RUN = Duration.ofMinutes(10);

    /** Renewed while the tool runs, so that a killed instance does not block the next crowd for long. */
    private static final Duration CLAIM = Duration.ofSeconds(10);

    private final StringRedisTemplate redis;
    private final CrowdSettings settings;
    private volatile @Nullable Process running;

    Crowds(StringRedisTemplate redis, CrowdSettings settings) {
        this.redis = redis;
        this.settings = settings;
    }

    /** False if a crowd is under way. */
    boolean send(int buyers, int stock, int seconds) throws IOException {
        if (!Boolean.TRUE.equals(redis.opsForValue().setIfAbsent(RUNNING, "", CLAIM))) {
            return false;
        }
        save(Run.STARTED);
        Process tool = tool(buyers, stock, seconds).start();
        running = tool;
        CompletableFuture.delayedExecutor(LONGEST_RUN.toSeconds(), TimeUnit.SECONDS)
                .execute(tool::destroy);
        Thread.ofPlatform().name("crowd").daemon().start(() -> follow(tool));
        return true;
    }

    Run latest() {
        // In this order, because a run is saved as ended before its claim goes.
        boolean claimed = redis.hasKey(RUNNING);
        String json = redis.opsForValue().get(RUN);
        Run run = json == null ? Run.NONE : Json.read(json, Run.class);
        return run.state() == Run.State.RUNNING && !claimed ? run.ended(false) : run;
    }

    @Scheduled(fixedDelay = 2, timeUnit = TimeUnit.SECONDS)
    void renewClaim() {
        if (running != null) {
            redis.expire(RUNNING, CLAIM);
        }
    }

    @PreDestroy
    void stop() {
        Optional.ofNullable(running).ifPresent(Process::destroy);
    }

    private ProcessBuilder tool(int buyers, int stock, int seconds) {
        var tool = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "-jar",
                settings.cliJar(),
                "load",
                "--url=" + settings.gatewayUrl(),
                "--buyers=" + buyers,
                "--stock=" + stock,
                "--rate=" + Math.ceilDiv(buyers, seconds),
                "--pay=0.8");
        tool.environment().put("STAMPEDE_HOME", settings.cliHome());
        return tool.redirectErrorStream(true);
    }

    private void follow(Process tool) {
        Run run = Run.STARTED;
        try (BufferedReader output = tool.inputReader()) {
            for (String line = output.readLine(); line != null; line = output.readLine()) {
                run = run.printing(line);
                save(run);
            }
            save(run.ended(tool.waitFor() == 0));
            redis.delete(RUNNING);
        } catch (IOException | InterruptedException | DataAccessException e) {
            log.warn("Lost track of the crowd, so it is stopped", e);
            tool.destroy();
        } finally {
            running = null;
        }
    }

    private void save(Run run) {
        redis.opsForValue().set(RUN, Json.write(run), Duration.ofHours(1));
    }
}
