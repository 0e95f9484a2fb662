package dev.stampede.cli.soak.check;

import dev.stampede.cli.shop.Draw;
import dev.stampede.cli.shop.Sale;
import dev.stampede.cli.shop.Transaction;
import dev.stampede.cli.soak.history.Action;
import dev.stampede.cli.soak.history.Answer;
import dev.stampede.cli.soak.history.CalmSpell;
import dev.stampede.cli.soak.history.Exchange;
import dev.stampede.cli.soak.history.Request;
import dev.stampede.cli.soak.history.ShopRecords;
import dev.stampede.cli.soak.history.ShopRecords.Order;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A made-up soak with one sale, for a test to fill in. A ticket's idempotency key is its id, and an answer takes 10 ms. */
final class MadeUpSoak {
    static final String SALE = "1";
    static final long START = 1000;
    static final String SEED = "abc";
    private static final String SEED_HASH = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

    final List<Exchange> history = new ArrayList<>();
    final Map<String, Order> orders = new HashMap<>();
    final Map<String, Transaction> transactions = new HashMap<>();
    final Set<String> waiting = new HashSet<>();
    final List<Draw.Served> served = new ArrayList<>();
    final List<CalmSpell> calmSpells = new ArrayList<>();
    final List<String> outOfMemory = new ArrayList<>();
    final List<String> internalErrors = new ArrayList<>();
    int stock = 2;

    /** How many more units Redis has on sale than the orders leave. */
    int extraOnSale;

    int extraInInventory;

    void add(long time, Request request, Answer answer) {
        history.add(new Exchange(request, time, time + 10, answer));
    }

    /** A purchase that gets a 202, and its order. */
    void wins(long time, String buyerId, String ticketId, String orderStatus, String... serials) {
        add(time, purchase(buyerId, ticketId), success(ticketId, "reserved"));
        order(time + 20, SALE, buyerId, ticketId, orderStatus, serials);
    }

    void joins(long time, String buyerId, String ticketId) {
        add(time, new Request(buyerId, Action.JOIN, SALE, "", ticketId, 1), success(ticketId, "waiting"));
        waiting.add(ticketId);
    }

    void isServed(long time, String buyerId, String ticketId, boolean joinedBeforeStart) {
        waiting.remove(ticketId);
        served.add(new Draw.Served(buyerId, joinedBeforeStart));
        order(time, SALE, buyerId, ticketId, "UNPAID");
    }

    void leaves(long time, String buyerId, String ticketId) {
        add(time, about(buyerId, Action.LEAVE, ticketId), new Answer(204, "", "", false, Map.of()));
        waiting.remove(ticketId);
    }

    void cancels(long time, String buyerId, String orderId) {
        add(time, about(buyerId, Action.CANCEL, orderId), success(orderId, "cancelled"));
    }

    void order(long time, String saleId, String buyerId, String id, String status, String... serials) {
        orders.put(id, new Order(id, saleId, buyerId, id, status, 1, 100, List.of(serials), time, time + 20_000));
    }

    static Request purchase(String buyerId, String key) {
        return new Request(buyerId, Action.BUY, SALE, "", key, 1);
    }

    static Request about(String buyerId, Action action, String id) {
        return new Request(buyerId, action, "", id, "", 0);
    }

    static Answer success(String id, String status) {
        return new Answer(200, "", "", false, Map.of(id, status));
    }

    static Answer refusal(int status, String code) {
        return new Answer(status, code, "", status == 429 || status == 503, Map.of());
    }

    List<Breach> breaches() {
        var sale = new Sale(SALE, Instant.ofEpochMilli(START), SEED_HASH, SEED);
        var saleRecord = new ShopRecords.SaleRecord(
                sale, stock, 1, stock - live(SALE) + extraOnSale, waiting, new Draw(served, List.of()));
        var inventory = new ShopRecords.Inventory(10, 10 - live("") + extraInInventory);
        return Checker.check(
                history,
                new ShopRecords(
                        List.of(saleRecord),
                        inventory,
                        orders,
                        transactions,
                        new ShopRecords.Logs(outOfMemory, internalErrors)),
                calmSpells);
    }

    List<Promise> broken() {
        return breaches().stream().map(Breach::promise).distinct().toList();
    }

    private long live(String saleId) {
        return orders.values().stream()
                .filter(order -> order.saleId().equals(saleId) && order.isLive())
                .count();
    }
}
