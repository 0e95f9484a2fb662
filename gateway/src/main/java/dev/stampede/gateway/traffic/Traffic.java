package dev.stampede.gateway.traffic;

import static java.util.Objects.requireNonNull;

import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.calls.ServiceClients;
import dev.stampede.contracts.traffic.Answer;
import dev.stampede.contracts.traffic.TrafficApi;
import dev.stampede.contracts.traffic.TrafficReport;
import dev.stampede.contracts.warmup.WarmUp;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Tells seckill each second what this gateway has answered. Reports wait out an outage of up to a minute, so that the control room can show it. */
@Component
public class Traffic {
    /** Bounds the memory, because a buyer can send any number of sale ids that do not exist. */
    private static final int MAX_SALES = 500;

    private static final int MAX_UNSENT_SECONDS = 60;

    private final String gatewayId = UUID.randomUUID().toString();
    private final Queue<List<TrafficReport>> unsent = new ArrayBlockingQueue<>(MAX_UNSENT_SECONDS);
    private final OutageLog outages = new OutageLog(Traffic.class);
    private final Map<Long, Meter> meters = new ConcurrentHashMap<>();
    private final Map<Answer, Timer> timers = new EnumMap<>(Answer.class);
    private final TrafficApi seckill;
    private volatile Instant lastBusy = Instant.EPOCH;

    Traffic(ServiceClients clients, MeterRegistry registry) {
        this.seckill = clients.create(TrafficApi.class);
        var bounds = LongStream.of(1, 5, 25, 100, 250, 1000, 3000)
                .mapToObj(Duration::ofMillis)
                .toArray(Duration[]::new);
        for (Answer answer : Answer.values()) {
            timers.put(
                    answer,
                    Timer.builder("stampede.purchases")
                            .tag("answer", answer.wireName())
                            .serviceLevelObjectives(bounds)
                            .register(registry));
        }
    }

    public void count(long saleId, Answer answer, long sinceNanos) {
        if (WarmUp.includes(saleId)) {
            return;
        }
        long nanos = System.nanoTime() - sinceNanos;
        requireNonNull(timers.get(answer)).record(nanos, TimeUnit.NANOSECONDS);
        Meter meter = meters.get(saleId);
        if (meter == null) {
            lastBusy = Instant.now(); // At once, so that a warm-up gives way to the first buyer.
            if (meters.size() >= MAX_SALES) {
                return;
            }
            meter = meters.computeIfAbsent(saleId, _ -> new Meter());
        }
        meter.count(answer, nanos);
    }

    /** When a real buyer last tried to buy, to the second. */
    public Instant lastBusy() {
        return lastBusy;
    }

    /** On the second, so that the reports of all gateways line up. */
    @Scheduled(cron = "* * * * * *")
    void report() {
        long second = Math.round(System.currentTimeMillis() / 1000.0) - 1;
        var reports = new ArrayList<TrafficReport>();
        meters.forEach((saleId, meter) -> {
            TrafficReport report = meter.report(gatewayId, saleId, second);
            if (report.answers().isEmpty()) {
                meters.remove(saleId);
            } else {
                reports.add(report);
            }
        });
        if (!reports.isEmpty()) {
            lastBusy = Instant.now();
            var _ = unsent.offer(reports);
        }
    }

    /** A job of its own, so that a slow seckill does not delay the next second's count. */
    @Scheduled(fixedDelay = 200)
    void sendReports() {
        try {
            while (!unsent.isEmpty()) {
                seckill.add(unsent.element());
                unsent.remove();
            }
        } catch (RuntimeException failure) {
            outages.warn("Traffic reports wait for seckill", failure);
        }
    }
}
