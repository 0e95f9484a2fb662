package dev.stampede.seckill.audit;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.collect.Sets;
import dev.stampede.common.metrics.Meters;
import dev.stampede.common.redis.Masters;
import dev.stampede.contracts.error.ApiError;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.stream.Partitions;
import dev.stampede.contracts.stream.TicketStreams;
import dev.stampede.seckill.rebuild.RecoveredSaleMapper;
import dev.stampede.seckill.rebuild.Slots;
import dev.stampede.seckill.stock.LiveSale;
import dev.stampede.seckill.stock.LiveSales;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Compares Redis with MySQL for each open or coming sale, and reports those that have drifted apart. It repairs nothing.
 *
 * <p>While a sale is busy the two differ by the work in flight, and counting its orders would slow it down. So a sale is
 * audited once it has stood still for a whole round, and then now and again. One that ends stays in view until it has had
 * a clean audit or has left Redis.
 */
@Component
class Reconciler {
    /** A sale that does not add up though nothing is in flight. */
    record Drift(String saleId, Instant seenAt, List<ApiError> errors) {

        /** The errors in English. */
        @JsonProperty
        List<String> problems() {
            return ApiError.detailsOf(errors);
        }
    }

    private record Counters(long epoch, long changes, int available, int queued) {}

    private record Look(Counters counters, Instant auditDue) {}

    private static final Logger log = LoggerFactory.getLogger(Reconciler.class);
    private static final Duration AUDIT_AT_LEAST_EVERY = Duration.ofMinutes(10);
    private static final int MAX_AUDITS_PER_ROUND = 5;

    /** A round reads every sale. To keep an idle shop quiet, each group of this many sales adds a pause of one round. */
    private static final int SALES_PER_SKIPPED_ROUND = 250;

    private final Map<Long, Look> looks = new HashMap<>();
    private final Map<Long, Drift> drifts = new ConcurrentHashMap<>();
    private final Slots slots;
    private final LiveSales live;
    private final Auditor auditor;
    private final Masters redis;
    private final RecoveredSaleMapper recovered;
    private int roundsToSkip;

    Reconciler(Slots slots, LiveSales live, Auditor auditor, Masters redis, RecoveredSaleMapper recovered) {
        this.slots = slots;
        this.live = live;
        this.auditor = auditor;
        this.redis = redis;
        this.recovered = recovered;
        Meters.gauge("sales.drifting", () -> drifts().size());
    }

    List<Drift> drifts() {
        var all = new TreeMap<>(drifts);
        recovered
                .all()
                .forEach(sale -> all.put(
                        sale.saleId(),
                        new Drift(
                                Long.toString(sale.saleId()),
                                sale.seenAt(),
                                List.of(ErrorCode.SALE_ONLY_IN_REDIS.with()))));
        return List.copyOf(all.values());
    }

    @Scheduled(fixedDelayString = "${seckill.reconcile-every}")
    synchronized void round() {
        if (roundsToSkip > 0) {
            roundsToSkip--;
            return;
        }
        var listed = new HashSet<>(slots.saleIds());
        var sales = live.findAll(Sets.union(listed, looks.keySet())).values().stream()
                .filter(sale -> listed.contains(sale.row().id()) || !isKnownToBeClean(sale))
                .toList();
        var inView = sales.stream().map(sale -> sale.row().id()).collect(Collectors.toSet());
        roundsToSkip = sales.size() / SALES_PER_SKIPPED_ROUND;
        looks.keySet().retainAll(inView);
        drifts.keySet().retainAll(inView);
        List<LiveSale> due = sales.stream().filter(this::isStillAndDue).toList();
        List<LiveSale> urgent =
                due.stream().filter(this::isUrgent).limit(MAX_AUDITS_PER_ROUND).toList();
        urgent.forEach(this::audit);
        // The sales that need no audit now take turns, one in each round.
        due.stream()
                .filter(sale -> !urgent.contains(sale))
                .min(Comparator.comparing(sale -> lookAt(sale).auditDue()))
                .ifPresent(this::audit);
    }

    /** True if the sale has changed since its last audit, and has sold something or is listed as drifting. */
    private boolean isUrgent(LiveSale sale) {
        return (sale.available() != sale.total()
                        || drifts.containsKey(sale.row().id()))
                && lookAt(sale).auditDue().equals(Instant.EPOCH);
    }

    private Look lookAt(LiveSale sale) {
        return requireNonNull(looks.get(sale.row().id()));
    }

    private boolean isKnownToBeClean(LiveSale sale) {
        Look last = lookAt(sale);
        return last.counters().equals(countersOf(sale))
                && last.auditDue().isAfter(Instant.now())
                && !drifts.containsKey(sale.row().id());
    }

    private boolean isStillAndDue(LiveSale sale) {
        Look last = looks.get(sale.row().id());
        if (last == null || !last.counters().equals(countersOf(sale))) {
            looks.put(sale.row().id(), new Look(countersOf(sale), Instant.EPOCH));
            return false;
        }
        return last.auditDue().isBefore(Instant.now());
    }

    private void audit(LiveSale sale) {
        long saleId = sale.row().id();
        // Check the stream first. If it is empty, a ticket that is still queued is either in order's outbox or lost.
        String stream = TicketStreams.key(Partitions.of(saleId));
        boolean streamEmpty = redis.using(stream, master -> master.commands().xlen(stream) == 0);
        Audit audit = auditor.audit(saleId, false);
        boolean stoodStill = live.find(saleId).map(Reconciler::countersOf).equals(Optional.of(countersOf(sale)));
        if (!stoodStill || !audit.atRest() || (audit.queued() > 0 && !streamEmpty)) {
            return;
        }
        looks.put(saleId, new Look(countersOf(sale), Instant.now().plus(AUDIT_AT_LEAST_EVERY)));
        var problems = new ArrayList<>(audit.errors());
        if (audit.queued() > 0) {
            problems.add(ErrorCode.QUEUE_LOST.with(audit.queued()));
        }
        if (problems.isEmpty()) {
            drifts.remove(saleId);
        } else {
            drifts.put(saleId, new Drift(Long.toString(saleId), Instant.now(), problems));
            log.warn("Sale {} has drifted: {}", saleId, String.join(" ", ApiError.detailsOf(problems)));
        }
    }

    private static Counters countersOf(LiveSale sale) {
        return new Counters(sale.epoch(), sale.changes(), sale.available(), sale.queued());
    }
}
