package dev.stampede.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stampede.cli.FakeShop.Answer;
import dev.stampede.cli.FakeShop.Row;
import dev.stampede.cli.checker.Seed;
import dev.stampede.cli.targets.Draw;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** The fake shop's one sale with a line. It starts when it is looked at, so no test waits. Its fields make it cheat. */
final class FakeLine {
    final List<Draw.Served> served = new ArrayList<>();
    /** May change the line once it is in rank order. */
    volatile Consumer<List<String>> afterShuffle = _ -> {};
    /** Sees a winner's ticket id, and gives the id of the order. */
    volatile UnaryOperator<String> orderId = ticketId -> ticketId;

    volatile String seedAtStart = "promised";
    volatile boolean servesByArrival;
    volatile boolean hidesSeed;
    volatile int joinsUntilStart = Integer.MAX_VALUE;

    String saleId = "";
    Instant startsAt = Instant.EPOCH;

    private final FakeShop shop;
    private final Map<String, String> ticketByBuyer = new HashMap<>();
    private final List<String> early = new ArrayList<>();
    private final List<String> late = new ArrayList<>();
    private int stock;
    private boolean started;

    FakeLine(FakeShop shop) {
        this.shop = shop;
    }

    static Answer saleWithoutLine(String id) {
        return Answer.ok(Map.of("id", id, "startsAt", Instant.EPOCH, "seedHash", hash("plain"), "seed", "plain"));
    }

    Answer open(String id, int units, Instant start) {
        saleId = id;
        stock = units;
        startsAt = start;
        return Answer.ok(Map.of("id", saleId, "startsAt", startsAt, "seedHash", hash("promised")));
    }

    Answer join(String buyerId) {
        if (ticketByBuyer.size() >= joinsUntilStart) {
            start();
        }
        if (!ticketByBuyer.containsKey(buyerId)) {
            ticketByBuyer.put(buyerId, shop.nextId());
            (started ? late : early).add(buyerId);
            serve();
        }
        Map<String, Object> ticket = new HashMap<>(Map.of("id", ticketByBuyer.get(buyerId), "status", "waiting"));
        if (served.stream().anyMatch(winner -> winner.buyerId().equals(buyerId))) {
            ticket.put("status", "reserved");
        } else if (started) {
            ticket.put(
                    "position",
                    1 + (early.contains(buyerId) ? early.indexOf(buyerId) : early.size() + late.indexOf(buyerId)));
        }
        return new Answer(202, ticket, 0);
    }

    Answer sale() {
        start();
        Map<String, Object> sale =
                new HashMap<>(Map.of("id", saleId, "startsAt", startsAt, "seedHash", hash(seedAtStart)));
        if (hidesSeed) {
            shop.letPass(Duration.ofMinutes(2));
        } else {
            sale.put("seed", seedAtStart);
        }
        return Answer.ok(sale);
    }

    Answer draw(String id) {
        return Answer.ok(id.equals(saleId) ? new Draw(served, early) : new Draw(List.of(), List.of()));
    }

    long waiting(String id) {
        return id.equals(saleId) ? early.size() + late.size() : 0;
    }

    private void start() {
        if (started) {
            return;
        }
        started = true;
        shop.letPass(Duration.between(shop.now(), startsAt.plusMillis(250)));
        if (!servesByArrival) {
            early.sort(Comparator.comparingLong(new Seed(seedAtStart)::rank));
        }
        afterShuffle.accept(early);
        serve();
    }

    private void serve() {
        while (started && served.size() < stock && waiting(saleId) > 0) {
            boolean beforeStart = !early.isEmpty();
            String buyerId = (beforeStart ? early : late).removeFirst();
            served.add(new Draw.Served(buyerId, beforeStart));
            String id = orderId.apply(ticketByBuyer.get(buyerId));
            shop.store(id, new Row(id, saleId, buyerId, shop.now(), shop.now().plus(shop.payWithin)));
        }
    }

    private static String hash(String seed) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(seed.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
