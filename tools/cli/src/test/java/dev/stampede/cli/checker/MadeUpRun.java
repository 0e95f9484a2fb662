package dev.stampede.cli.checker;

import dev.stampede.cli.history.Action;
import dev.stampede.cli.history.Answer;
import dev.stampede.cli.history.CalmSpell;
import dev.stampede.cli.history.Exchange;
import dev.stampede.cli.history.History;
import dev.stampede.cli.history.Request;
import dev.stampede.cli.targets.Audit;
import dev.stampede.cli.targets.Draw;
import dev.stampede.cli.targets.Order;
import dev.stampede.cli.targets.Sale;
import dev.stampede.cli.targets.SaleTerms;
import dev.stampede.cli.targets.ShopRecords;
import dev.stampede.cli.targets.ShopRecords.SaleRecord;
import dev.stampede.cli.targets.Transaction;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A made-up run with one sale in two sizes, for a test to fill in. An answer takes 10 ms, and an order 10 more. */
public final class MadeUpRun {
    public static final String SALE = "1";
    static final String OTHER_SIZE = "2";
    static final String CART = "";
    static final String SEED = "abc";
    static final Answer OK = new Answer(200, "", "", false, false, false, Map.of());
    private static final String SEED_HASH = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    private static final long START = 1000;
    private static final int INVENTORY = 10;

    public final History history = new History(Duration.ZERO);
    final Map<String, Order> orders = new HashMap<>();
    final Map<String, Transaction> transactions = new HashMap<>();
    final List<CalmSpell> calmSpells = new ArrayList<>();
    private final List<Draw.Served> served = new ArrayList<>();
    private final List<String> earlyAndWaiting = new ArrayList<>();
    private final Map<String, Request> purchases = new HashMap<>();
    private long now;
    private long keys;
    public int stock = 2;

    /** How many more units are on sale than the stock and the orders explain. */
    public int extraOnSale;

    int extraInInventory;

    /** The same name gives the same request, as for a repeat. */
    public Request purchase(String buyerId, String name) {
        return purchases.computeIfAbsent(name, _ -> new Request(buyerId, Action.BUY, SALE, "", 1, ++keys, now));
    }

    Request about(String buyerId, Action action, String id) {
        String saleId = action == Action.LIST_TICKETS ? SALE : "";
        return new Request(buyerId, action, saleId, id, action == Action.IMPORT ? 5 : 0, ++keys, now);
    }

    public void add(long time, Request request, Answer answer) {
        int attempt = 1 + history.where(it -> it.request().equals(request)).size();
        history.add(new Exchange(request, attempt, time, time + 10, answer));
        now = time;
    }

    /** A purchase that gets a 202, and its order. */
    public void wins(long time, String buyerId, String id, String status, String... serials) {
        winsIn(SALE, time, buyerId, id, status, serials);
    }

    void winsIn(String saleId, long time, String buyerId, String id, String status, String... serials) {
        Action action = saleId.equals(CART) ? Action.CHECK_OUT : Action.BUY;
        add(time, new Request(buyerId, action, saleId, "", 1, ++keys, time), success(id, "reserved"));
        order(time + 20, saleId, buyerId, id, status, serials);
    }

    void pays(long time, String buyerId, String id, String status) {
        paysIn(SALE, time, buyerId, id, status);
    }

    void paysIn(String saleId, long time, String buyerId, String id, String status) {
        winsIn(saleId, time, buyerId, id, status);
        add(time + 100, about(buyerId, Action.GET_CODE, id), OK);
        add(time + 200, about(buyerId, Action.SCAN, id), OK);
        transactions.put(id, new Transaction(100, status.equals("paid") ? 0 : 100));
    }

    void joins(long time, String buyerId, String ticketId) {
        var answer = new Answer(202, "", "", false, false, time >= START, Map.of(ticketId, "waiting"));
        add(time, new Request(buyerId, Action.JOIN, SALE, "", 1, ++keys, time), answer);
        if (time < START) {
            earlyAndWaiting.add(buyerId);
        }
    }

    void isServed(long time, String buyerId, String ticketId, boolean joinedBeforeStart) {
        earlyAndWaiting.remove(buyerId);
        served.add(new Draw.Served(buyerId, joinedBeforeStart));
        order(time, SALE, buyerId, ticketId, "unpaid");
    }

    void leaves(long time, String buyerId, String ticketId) {
        add(time, about(buyerId, Action.LEAVE, ticketId), OK);
    }

    void cancels(long time, String buyerId, String orderId) {
        add(time, about(buyerId, Action.CANCEL, orderId), success(orderId, "cancelled"));
    }

    void admin(long time, Action action, String id) {
        add(time, about(Request.ADMIN, action, id), OK);
    }

    void order(long time, String saleId, String buyerId, String id, String status, String... serials) {
        orders.put(
                id,
                new Order(id, saleId, buyerId, status, 1, 100, List.of(serials), false, false, time, time + 20_000));
    }

    void stores(String id, boolean shipped, boolean gone) {
        Order it = orders.get(id);
        orders.put(
                id,
                new Order(
                        id,
                        it.saleId(),
                        it.buyerId(),
                        it.status(),
                        1,
                        100,
                        List.of(),
                        shipped,
                        gone,
                        it.createdAt(),
                        it.payBy()));
    }

    public static Answer success(String id, String status) {
        return new Answer(202, "", "", false, false, false, Map.of(id, status));
    }

    public static Answer refusal(int status, String code) {
        boolean putOff = status == 429 || status == 503;
        return new Answer(status, code, "", putOff, putOff, false, Map.of());
    }

    public ShopRecords records() {
        var line = new ShopRecords.Line(
                new Sale(SALE, "open", Instant.EPOCH, SEED_HASH, SEED), new Draw(served, earlyAndWaiting));
        return new ShopRecords(
                List.of(recordOf(SALE, extraOnSale, line), recordOf(OTHER_SIZE, 0, null)), orders, transactions, now);
    }

    /** Those of every check that the soak makes of its history and records. */
    public List<Breach> breaches() {
        List<Breach> breaches = Checker.check(history, records());
        var overload = new OverloadCheck(history, breaches);
        overload.checkBounds();
        calmSpells.forEach(overload::checkCalmSpell);
        var shelf = new ShelfCheck(history, records(), breaches);
        shelf.checkInventory(INVENTORY, INVENTORY - held(CART) + extraInInventory);
        shelf.checkShipments();
        return breaches;
    }

    List<Promise> broken() {
        return breaches().stream().map(Breach::promise).distinct().toList();
    }

    private SaleRecord recordOf(String saleId, int extra, ShopRecords.Line line) {
        long paid = ordersOf(saleId).stream().filter(order -> order.is("paid")).count();
        var audit =
                new Audit(saleId, true, true, stock, stock - held(saleId) + extra, 0, 0, paid, 0, 0, 0, 0, List.of());
        return new SaleRecord(
                new SaleTerms(saleId, START, stock, 1, SALE, SEED_HASH), stock, audit, ordersOf(saleId), line);
    }

    private List<Order> ordersOf(String saleId) {
        return orders.values().stream()
                .filter(order -> order.saleId().equals(saleId))
                .toList();
    }

    private long held(String saleId) {
        return ordersOf(saleId).stream().mapToLong(Order::unitsHeld).sum();
    }
}
