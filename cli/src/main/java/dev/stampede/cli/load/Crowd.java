package dev.stampede.cli.load;

import dev.stampede.cli.shop.Http;
import dev.stampede.cli.shop.Reply;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Terminal;
import io.netty.handler.codec.http.HttpMethod;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Sends every buyer to every sale, with at most one purchase under way per connection. Runs once. */
final class Crowd {
    private static final int BOT_REPEATS = 100;

    private final Http http;
    private final Plan plan;
    private final @Nullable Object body;
    private final Terminal terminal;
    private final Consumer<Purchase> onAccepted;
    private final Tally tally = new Tally();

    /** Every purchase has this {@code body}. {@code onAccepted} gets one 202 at a time, on a thread that must not block. */
    Crowd(Http http, Plan plan, @Nullable Object body, Terminal terminal, Consumer<Purchase> onAccepted) {
        this.http = http;
        this.plan = plan;
        this.body = body;
        this.terminal = terminal;
        this.onAccepted = onAccepted;
    }

    Tally rush(List<Buyer> buyers, List<String> saleIds) {
        Flux.range(0, plan.purchases())
                .flatMap(n -> arrive(n, buyers, saleIds), plan.connections())
                .doOnNext(this::record)
                .blockLast();
        return tally;
    }

    /** The first {@code bots} buyers have the sale to themselves, and the others come when they have finished. */
    Tally rushBehindBots(List<Buyer> buyers, int bots, String saleId) {
        List<String> saleIds = List.of(saleId);
        Flux<Purchase> first = Flux.range(0, bots)
                .flatMap(n -> arrive(n, buyers, saleIds).delayUntil(this::hammer), plan.connections());
        Flux<Purchase> others =
                Flux.range(bots, buyers.size() - bots).flatMap(n -> arrive(n, buyers, saleIds), plan.connections());
        first.concatWith(others).doOnNext(this::record).blockLast();
        return tally;
    }

    // A bot heeds no answer, not even a 429.
    private Flux<Reply> hammer(Purchase purchase) {
        return Flux.range(0, BOT_REPEATS)
                .concatMap(_ -> send(purchase.buyer(), purchase.saleId()))
                .doOnNext(reply -> tally.recordBotRepeat(reply.status() == 202 ? Purchase.ACCEPTED : reply.code()));
    }

    private Mono<Purchase> arrive(int n, List<Buyer> buyers, List<String> saleIds) {
        // In each round every buyer tries one sale, and neighbours try different ones. So all sales sell out
        // together, which keeps the two rates apart, and a buyer's own purchases are spread thin for the limiter.
        int round = n / buyers.size();
        int place = n % buyers.size();
        Buyer buyer = buyers.get(place);
        String saleId = saleIds.get((round + place) % saleIds.size());

        long dueAt = dueAt(n);
        long early = dueAt - System.nanoTime();
        return early > 0
                ? Mono.delay(Duration.ofNanos(early)).flatMap(_ -> attempt(1, buyer, saleId, dueAt))
                : attempt(1, buyer, saleId, dueAt);
    }

    // With a rate the schedule is fixed, however slow the shop is. Timing a late purchase from when it was
    // sent would hide a stall from all but the few requests caught in it ("coordinated omission").
    private long dueAt(int n) {
        Integer rate = plan.rate();
        return rate == null ? System.nanoTime() : tally.startNanos() + n * 1_000_000_000L / rate;
    }

    private Mono<Purchase> attempt(int attempt, Buyer buyer, String saleId, long dueAt) {
        long sentAt = System.nanoTime();
        return send(buyer, saleId).flatMap(reply -> {
            if (!reply.worthRepeating() || attempt == Http.MAX_ATTEMPTS) {
                return Mono.just(new Purchase(saleId, buyer, reply, attempt, dueAt, sentAt, System.nanoTime()));
            }
            if (tally.recordRetry(reply.code()) == 1) {
                terminal.note("Repeating purchases that got: " + reply.describe());
            }
            return Mono.delay(reply.retryAfter()).flatMap(_ -> attempt(attempt + 1, buyer, saleId, dueAt));
        });
    }

    private Mono<Reply> send(Buyer buyer, String saleId) {
        // The same key on every attempt: if a lost reply was a 202, the repeat gets that ticket back.
        var headers = Map.of("Authorization", "Bearer " + buyer.token(), "Idempotency-Key", saleId + "-" + buyer.id());
        return http.send(HttpMethod.POST, "/api/sales/" + saleId + "/purchases", headers, body);
    }

    private void record(Purchase purchase) {
        tally.record(purchase);
        if (purchase.outcome().equals(Purchase.ACCEPTED)) {
            onAccepted.accept(purchase);
        }
        terminal.progress("purchases", tally.finished(), plan.purchases());
        // When every connection has used up its attempts the shop is gone, and the rest would take hours to say so.
        if (tally.count(Purchase.UNKNOWN) >= plan.connections()) {
            throw new Failure("the shop stopped answering after %,d purchases (%s)"
                    .formatted(
                            tally.finished() - plan.connections(),
                            purchase.reply().describe()));
        }
    }
}
