package dev.stampede.seckill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.common.api.Ids;
import dev.stampede.common.handover.Outcome;
import dev.stampede.common.handover.Outcomes;
import dev.stampede.common.handover.StoredTicket;
import dev.stampede.common.purchase.Attempt;
import dev.stampede.common.purchase.Decision;
import dev.stampede.common.purchase.Ticket;
import dev.stampede.common.redis.Masters;
import dev.stampede.seckill.line.Draws;
import dev.stampede.seckill.line.Lines;
import dev.stampede.seckill.loading.Rebuild;
import dev.stampede.seckill.purchase.PurchaseScript;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.sale.Seed;
import dev.stampede.seckill.sale.StockMode;
import dev.stampede.seckill.stock.LiveSale;
import dev.stampede.seckill.stock.LiveSales;
import dev.stampede.seckill.stock.PurchaseSettings;
import dev.stampede.seckill.stock.SaleKeys;
import dev.stampede.seckill.ticket.Tickets;
import dev.stampede.testkit.TestRedis;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.StringRedisTemplate;

/** One sale on a real Redis, driven through the scripts' own callers. */
final class SaleInRedis {

    private static final LettuceConnectionFactory CONNECTIONS = connect();
    private static final Masters MASTERS = new Masters(CONNECTIONS, 0);
    static final StringRedisTemplate REDIS = new StringRedisTemplate(CONNECTIONS);
    static final PurchaseSettings NO_LEASE = new PurchaseSettings(1_000_000, Duration.ofMillis(250), 0, 1_000_000);

    private static final AtomicLong ids = new AtomicLong();
    private static final LiveSales LIVE = new LiveSales(MASTERS);
    private static final Rebuild.Scripts REBUILDS = new Rebuild.Scripts(MASTERS);
    private static final Tickets TICKETS = new Tickets(MASTERS);

    final long id = ids.incrementAndGet();
    private final PurchaseScript purchases;
    private final StockMode mode;
    private final int limit;
    private final Lines lines;
    long deadline;
    Seed seed = new Seed("1e5");
    private Instant startsAt = Instant.EPOCH;
    private int total;
    private Instant endsAt = Instant.now().plus(Duration.ofHours(1));

    /** Not yet loaded. */
    SaleInRedis(StockMode mode, int total, int limit, PurchaseSettings settings) {
        this.purchases = new PurchaseScript(REDIS, MASTERS, settings);
        this.lines = new Lines(REDIS, MASTERS, LIVE, settings);
        this.mode = mode;
        this.total = total;
        this.limit = limit;
    }

    SaleInRedis load(StoredTicket... stored) {
        assertThat(complete(begin(0).orElseThrow(), stored)).isTrue();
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

    Decision join(long buyer) {
        return decide(Attempt.of(buyer, Ids.newTimeId(), 1, true))
                .orElseThrow()
                .decisions()
                .getFirst();
    }

    /** In one batch. */
    void joinAll(List<Long> buyers) {
        var joins = buyers.stream().map(buyer -> Attempt.of(buyer, "k", 1, true));
        assertThat(decide(joins.toArray(Attempt[]::new))).isPresent();
    }

    List<Ticket> leave(long buyer, String ticketId) {
        return lines.leave(id, buyer, ticketId).orElseThrow();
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
        return new Draws(REDIS, MASTERS).of(id);
    }

    Optional<Rebuild> begin(long ledgerEpoch) {
        return REBUILDS.begin(id, ledgerEpoch);
    }

    boolean complete(Rebuild rebuild, StoredTicket... stored) {
        return rebuild.addTickets(List.of(stored)) && rebuild.addTokens(row()) && rebuild.finish(row(), Duration.ZERO);
    }

    Sale row() {
        return new Sale(
                id, 1, "茶 \"tea\"", 100, total, limit, 300, mode, startsAt, endsAt, null, Instant.EPOCH, seed.text());
    }

    void wipe() {
        REDIS.delete(new SaleKeys(id).sale());
    }

    Optional<PurchaseScript.Reply> decide(Attempt... attempts) {
        return purchases.decide(id, List.of(attempts), deadline);
    }

    PurchaseScript.Reply attempt(long buyer) {
        return decide(Attempt.of(buyer, Ids.newTimeId(), 1, false)).orElseThrow();
    }

    Decision buy(long buyer) {
        return attempt(buyer).decisions().getFirst();
    }

    boolean report(Ticket ticket, Outcome outcome) {
        return report(ticket.id(), outcome, 0);
    }

    boolean report(String ticketId, Outcome outcome, long ledgerEpoch) {
        return TICKETS.apply(new Outcomes(id, ledgerEpoch, Map.of(ticketId, outcome)));
    }

    List<Ticket> ticketsOf(long buyer) {
        return TICKETS.of(id, List.of(buyer), "g", 200).orElseThrow().getFirst();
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
