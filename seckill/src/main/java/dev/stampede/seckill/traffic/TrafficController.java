package dev.stampede.seckill.traffic;

import static java.util.Objects.requireNonNull;

import dev.stampede.common.api.Ids;
import dev.stampede.common.api.Json;
import dev.stampede.common.redis.LuaScript;
import dev.stampede.contracts.traffic.TrafficApi;
import dev.stampede.contracts.traffic.TrafficReport;
import dev.stampede.seckill.rebuild.SaleLoader;
import dev.stampede.seckill.stock.LiveSale;
import dev.stampede.seckill.stock.SaleKeys;
import io.swagger.v3.oas.annotations.Operation;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Adds up the gateways' reports. Redis keeps the totals for a month, and the last minute in memory only. */
@RestController
class TrafficController implements TrafficApi {
    /**
     * A sale's purchases.
     *
     * @param answers since the sale's first purchase
     * @param seconds the last minute, oldest first
     * @param queued the backlog: units that Redis holds for orders that are not yet stored
     * @param stored units in live orders, as far as Redis has been told
     */
    record Traffic(Map<String, Long> answers, List<Second> seconds, long queued, long stored) {}

    private static final int SECONDS_SHOWN = 60;
    private static final int QUIET_SECONDS_SHOWN = 10;

    /** The second that has just ended may still lack a gateway's report. */
    private static final int SECONDS_BEHIND = 2;

    /** Enough for eight gateways. */
    private static final String REPORTS_KEPT = Integer.toString(8 * (SECONDS_SHOWN + SECONDS_BEHIND));

    /** The gateways take turns between the instances, so each instance hears from them within this time. */
    private static final Duration BUSY_FOR = Duration.ofSeconds(10);

    private static final LuaScript<String> ADD = LuaScript.of("traffic.lua");

    private final StringRedisTemplate redis;
    private final SaleLoader loader;
    private volatile Instant busyUntil = Instant.MIN;

    TrafficController(StringRedisTemplate redis, SaleLoader loader) {
        this.redis = redis;
        this.loader = loader;
    }

    @Override
    public void add(List<TrafficReport> reports) {
        busyUntil = Instant.now().plus(BUSY_FOR);
        for (TrafficReport report : reports) {
            var sale = new SaleKeys(report.saleId());
            var keys = List.of(sale.sale(), sale.answers(), sale.trafficReports());
            ADD.run(redis, keys, Json.write(report), REPORTS_KEPT);
        }
    }

    @Override
    public boolean isBusy() {
        return Instant.now().isBefore(busyUntil);
    }

    @Operation(
            tags = "Admin",
            summary = "How a sale's purchases were answered, and how fast",
            description =
                    "With untilQuiet=true, the minute shown ends soon after the last purchase. siblings=true adds those of its siblings.")
    @GetMapping("/api/admin/sales/{id}/traffic")
    Traffic showTraffic(
            @PathVariable String id,
            @RequestParam(defaultValue = "false") boolean untilQuiet,
            @RequestParam(defaultValue = "false") boolean siblings) {
        LiveSale sale = loader.require(Ids.number("sale", id));
        List<Long> saleIds =
                siblings ? sale.row().groupIds() : List.of(sale.row().id());
        long latest = sale.now() / 1000 - SECONDS_BEHIND;
        var answers = new HashMap<String, Long>();
        var reports = new ArrayList<String>();
        long queued = 0;
        long stored = 0;
        for (long saleId : saleIds) {
            LiveSale each = saleId == sale.row().id() ? sale : loader.require(saleId);
            queued += each.queued();
            stored += each.total() - each.available() - each.queued();
            var keys = new SaleKeys(saleId);
            redis.<String, String>opsForHash()
                    .entries(keys.answers())
                    .forEach((answer, count) -> answers.merge(answer, Long.valueOf(count), Long::sum));
            reports.addAll(requireNonNull(redis.opsForList().range(keys.trafficReports(), 0, -1)));
        }
        var bySecond = reports.stream()
                .map(json -> Json.read(json, TrafficReport.class))
                .collect(Collectors.groupingBy(TrafficReport::second));
        long last = untilQuiet && !bySecond.isEmpty()
                ? Math.min(latest, Collections.max(bySecond.keySet()) + QUIET_SECONDS_SHOWN)
                : latest;
        return new Traffic(
                answers,
                LongStream.rangeClosed(last - SECONDS_SHOWN + 1, last)
                        .mapToObj(second -> Second.of(second, bySecond.getOrDefault(second, List.of())))
                        .toList(),
                queued,
                stored);
    }
}
