package dev.stampede.seckill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.common.api.Ids;
import dev.stampede.common.api.Json;
import dev.stampede.common.redis.Masters;
import dev.stampede.contracts.auth.BlockList;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.Ticket;
import dev.stampede.contracts.report.OrderReport;
import dev.stampede.contracts.report.Outcome;
import dev.stampede.contracts.soldout.Lease;
import dev.stampede.contracts.stream.Partitions;
import dev.stampede.contracts.stream.TicketStreams;
import dev.stampede.seckill.line.BlockedAccounts;
import dev.stampede.seckill.line.Draws;
import dev.stampede.seckill.line.LineFallback;
import dev.stampede.seckill.line.Lines;
import dev.stampede.seckill.purchase.PurchaseRule;
import dev.stampede.seckill.purchase.PurchaseService;
import dev.stampede.seckill.rebuild.Rebuild;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.sale.Seed;
import dev.stampede.seckill.sale.StockMode;
import dev.stampede.seckill.soldout.LeaseController;
import dev.stampede.seckill.stock.LiveSale;
import dev.stampede.seckill.stock.LiveSales;
import dev.stampede.seckill.stock.PurchaseSettings;
import dev.stampede.seckill.stock.SaleKeys;
import dev.stampede.seckill.ticket.Tickets;
import dev.stampede.testkit.TestRedis;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.springframework.data.domain.Range;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;

/** One sale on a real Redis, driven through the scripts' own callers. */
final class SaleInRedis {

    private static final LettuceConnectionFactory CONNECTIONS = connect();
    static final Masters MASTERS = new Masters(CONNECTIONS, 0);
    static final StringRedisTemplate REDIS = new StringRedisTemplate(CONNECTIONS);
    static final PurchaseSettings NO_LEASE = new PurchaseSettings(1_000_000, Duration.ofMillis(250), 0, 1_000_000);

    private static final AtomicLong ids = new AtomicLong();
    static final LiveSales LIVE = new LiveSales(MASTERS);
    static final Rebuild.Scripts REBUILDS = new Rebuild.Scripts(MASTERS);
    private static final Tickets TICKETS = new Tickets(MASTERS);

    final long id = ids.incrementAndGet();
    private final PurchaseService purchases;
    private final LeaseController leases;
    final List<PurchaseRule> rules = new ArrayList<>();
    final BlockedAccounts blocked = new BlockedAccounts();
    private final StockMode mode;
    private final int limit;
    private final Lines lines;
    /** The order service knows a ticket's key, and a buyer's view of it does not. */
    final Map<String, String> keysById = new HashMap<>();

    long deadline;
    Seed seed = new Seed("1e5");
    private Instant startsAt = Instant.EPOCH;
    private int total;
    private Instant endsAt = Instant.now().plus(Duration.ofHours(1));

    /** Not yet loaded. */
    SaleInRedis(StockMode mode, int total, int limit, PurchaseSettings settings) {
        this.purchases = new PurchaseService(
                MASTERS, LIVE, rules, List.of(new LineFallback(MASTERS, LIVE, blocked, settings)), settings);
        this.leases = new LeaseController(MASTERS, settings);
        this.lines = new Lines(REDIS, MASTERS, LIVE, blocked, settings, new Partitions(Partitions.USUAL));
        blocked.replace(new BlockList(0, Set.of(), Map.of()));
        emptyStream();
        this.mode = mode;
        this.total = total;
        this.limit = limit;
    }

    SaleInRedis load(Ticket... stored) {
        load(begin(0).orElseThrow(), stored);
        return this;
    }

    /** Loaded, with its line open and its start still to come. */
    SaleInRedis upcoming() {
        startsAt = Instant.now().plus(Duration.ofMinutes(30));
        return load();
    }

    /** As if the start had come. */
    void start() {
        startsAt = Instant.EPOCH;
        REDIS.opsForHash().put(new SaleKeys(id).sale(), "startsAt", "0");
    }

    Result join(long buyer) {
        return decide(purchase(buyer, Ids.newTimeId(), 1, true)).getFirst();
    }

    /** In one batch. */
    void joinAll(List<Long> buyers) {
        var joins = buyers.stream().map(buyer -> purchase(buyer, "k", 1, true));
        assertThat(decide(joins.toArray(Purchase[]::new)))
                .extracting(Result::code)
                .containsOnly("accepted");
    }

    boolean leave(long buyer, String ticketId) {
        return lines.leave(id, buyer, ticketId).orElseThrow();
    }

    LiveSale pauseJoinsIfEmpty() {
        return lines.pauseJoinsIfEmpty(row()).orElseThrow();
    }

    /** Returns how many each step served. */
    List<Integer> serve() {
        return Stream.generate(() -> lines.serveOneStep(id))
                .takeWhile(count -> count > 0)
                .toList();
    }

    /** What the job does. */
    void serveDue() {
        lines.serveDue();
    }

    Draws.Draw draw() {
        return new Draws(MASTERS).of(id);
    }

    Optional<Rebuild> begin(long ledgerEpoch) {
        return REBUILDS.begin(id, ledgerEpoch);
    }

    boolean complete(Rebuild rebuild, Ticket... stored) {
        return rebuild.addTickets(List.of(stored))
                && rebuild.addSerials(row())
                && rebuild.restoreLine(row())
                && rebuild.finish(row(), Duration.ZERO);
    }

    Sale row() {
        return new Sale(
                id,
                1,
                "茶 \"tea\"",
                100,
                total,
                false,
                limit,
                300,
                mode,
                startsAt,
                endsAt,
                null,
                Instant.EPOCH,
                seed.text(),
                0,
                null,
                false,
                null);
    }

    void wipe() {
        var keys = new SaleKeys(id);
        REDIS.delete(
                keys.all().stream().filter(key -> key.startsWith(keys.sale())).toList());
    }

    /** Loads it anew, as a repair does once the stream has drained. */
    void repair(Ticket... stored) {
        load(begin(live().epoch() + 1).orElseThrow(), stored);
    }

    private void load(Rebuild rebuild, Ticket... stored) {
        assertThat(complete(rebuild, stored)).isTrue();
    }

    Purchase purchase(long buyer, String key, int quantity, boolean wait) {
        var purchase = new Purchase(Ids.newTimeId(), id, buyer, key, quantity, wait, null, null);
        keysById.put(purchase.id(), key);
        return purchase;
    }

    /** In one batch. The results are in the same order. */
    List<Result> decide(Purchase... batch) {
        var results = purchases.decide(List.of(batch), deadline);
        return Stream.of(batch)
                .map(purchase -> Result.of(results.get(purchase.id())))
                .toList();
    }

    Result buy(long buyer) {
        return decide(purchase(buyer, Ids.newTimeId(), 1, false)).getFirst();
    }

    Optional<Lease> lease() {
        return Optional.ofNullable(leases.grant(new Lease.Request(id, null)));
    }

    boolean report(Ticket ticket, Outcome outcome) {
        return report(ticket, outcome, 0);
    }

    /** Reports that a ticket has ended. */
    boolean report(Ticket ticket, Outcome outcome, long ledgerEpoch) {
        var ended = new OrderReport.EndedTicket(
                ticket.id(), ticket.buyerId(), keysById.getOrDefault(ticket.id(), ticket.key()), outcome);
        return TICKETS.apply(new OrderReport(id, ledgerEpoch, List.of(), List.of(ended), List.of(ticket.buyerId())));
    }

    /** Reports that the batch of a ticket is stored, and returns the ids of all its tickets. */
    List<String> store(String ticketId) {
        for (var entry : REDIS.<String, String>opsForStream().reverseRange(stream(), Range.unbounded())) {
            String json = entry.getValue().get("tickets");
            if (json.contains(ticketId)) {
                assertThat(TICKETS.apply(
                                new OrderReport(id, 0, List.of(entry.getId().getValue()), List.of(), List.of())))
                        .isTrue();
                return Json.readList(json, Ticket.class).stream()
                        .map(Ticket::id)
                        .toList();
            }
        }
        throw new AssertionError("The stream has no ticket " + ticketId);
    }

    String stream() {
        return TicketStreams.key(Partitions.of(id));
    }

    void emptyStream() {
        REDIS.delete(List.of(stream(), TicketStreams.backlogKey(Partitions.of(id))));
    }

    /** What Redis uses for the sale's own keys. */
    long bytes() {
        var keys = new SaleKeys(id);
        String usage = "return redis.call('MEMORY', 'USAGE', KEYS[1], 'SAMPLES', 0) or 0";
        return keys.all().stream()
                .filter(key -> key.startsWith(keys.sale()))
                .mapToLong(key -> REDIS.execute(RedisScript.of(usage, Long.class), List.of(key)))
                .sum();
    }

    List<Ticket> ticketsOf(long buyer) {
        return TICKETS.of(id, List.of(buyer), null, 200)
                .orElseThrow()
                .getFirst()
                .items();
    }

    void restock(int quantity) {
        total += quantity;
        amend(row());
    }

    void endAt(Instant time) {
        endsAt = time;
        amend(row());
    }

    void amend(Sale row) {
        assertThat(LIVE.amend(row)).isPresent();
    }

    LiveSale live() {
        return LIVE.find(id).orElseThrow();
    }

    private static LettuceConnectionFactory connect() {
        var server = new RedisStandaloneConfiguration("127.0.0.1", TestRedis.SHARED.port());
        server.setPassword(TestRedis.SHARED.password());
        var connections = new LettuceConnectionFactory(server);
        connections.start();
        return connections;
    }
}
