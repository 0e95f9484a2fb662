package dev.stampede.cli.adapter;

import static java.util.Objects.requireNonNull;

import dev.stampede.cli.crowd.PurchaseFormat;
import dev.stampede.cli.http.Http;
import dev.stampede.cli.http.Reply;
import dev.stampede.cli.targets.Buyer;
import dev.stampede.cli.targets.Order;
import dev.stampede.cli.terminal.Failure;
import io.netty.handler.codec.http.HttpMethod;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A seckill as its adapter describes it: make a sale, buy, cancel and list orders. Safe for many threads. */
public final class Target implements PurchaseFormat, AutoCloseable {

    /** More would overflow the queue of new connections of a small server, and test only that. */
    public static final int CONNECTIONS = 32;

    private final Adapter adapter;
    private final Http http;
    private final CallRunner calls;
    private final AdaptedBuyers buyers;
    private volatile boolean hasListedOrders;

    /** Fails at once if nothing is there. */
    public static Target connect(URI url, Adapter adapter) {
        Failure.when(!answers(url), "nothing answers at " + url + ". Start your seckill, or give --url.");
        var target = new Target(url, adapter);
        target.calls.setUp();
        return target;
    }

    /** Whether a server gives any HTTP reply there. */
    public static boolean answers(URI url) {
        try (var probe = new Http(url, 1, Duration.ofSeconds(10))) {
            return probe.send(HttpMethod.GET, "/", Map.of(), null).connected();
        }
    }

    private Target(URI url, Adapter adapter) {
        this.adapter = adapter;
        http = new Http(url, CONNECTIONS, Duration.ofSeconds(15));
        calls = new CallRunner(adapter, http);
        buyers = new AdaptedBuyers(adapter, calls);
    }

    public URI url() {
        return http.url();
    }

    public Adapter adapter() {
        return adapter;
    }

    public Database database() {
        return calls.database();
    }

    public List<Buyer> newBuyers(int count) {
        return buyers.next(count);
    }

    public int mostBuyers() {
        return buyers.most();
    }

    public WatchedSale openSale(int stock) {
        return open(adapter.sale, stock, Duration.ZERO);
    }

    public WatchedSale openExpiringSale(int stock, Duration payWithin) {
        return open(adapter.expiringSale, stock, payWithin);
    }

    public void closeSale(WatchedSale sale) {
        calls.runAll(adapter.close, Map.of("sale", sale.id()));
    }

    public Reply buy(Buyer buyer, String saleId, String key) {
        return read(adapter.purchase.request().send(http, values(buyer, saleId, "key", key)));
    }

    public Reply cancel(Buyer buyer, String saleId, String orderId) {
        return change(requireNonNull(adapter.cancel), values(buyer, saleId, "order", orderId));
    }

    public Reply pay(Buyer buyer, String saleId, String orderId) {
        return change(requireNonNull(adapter.pay), values(buyer, saleId, "order", orderId));
    }

    @Override
    public byte[] write(Buyer buyer, String saleId, String key) {
        return adapter.purchase.request().bytes(url(), values(buyer, saleId, "key", key));
    }

    @Override
    public Reply read(Reply reply) {
        return Replies.ofPurchase(adapter.purchase, reply);
    }

    @Override
    public boolean repeatsTheFirstAnswer() {
        return false;
    }

    /** The stored orders that are live. A sale that the seckill has forgotten has none. */
    List<Order> orders(String saleId) {
        Adapter.Orders listing = adapter.orders;
        Call call = listing.call();
        var orders = new ArrayList<Order>();
        var pagesRead = new HashSet<String>();
        String page = "";
        while (pagesRead.add(page)) {
            JsonNode result = calls.run(call, Map.of("sale", saleId, "page", page), hasListedOrders);
            if (result.isMissingNode()) {
                break;
            }
            long now = System.currentTimeMillis();
            for (JsonNode order : CallRunner.requireList(call, listing.list(), result)) {
                orders.add(Order.listed(
                        CallRunner.require(call, listing.orderId(), order),
                        saleId,
                        CallRunner.require(call, listing.buyer(), order),
                        now));
            }
            page = listing.nextPage() == null ? "" : listing.nextPage().textIn(result);
        }
        hasListedOrders = true;
        return orders;
    }

    private WatchedSale open(List<Call> saleCalls, int stock, Duration payWithin) {
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        Map<String, String> values = calls.runAll(
                saleCalls,
                Map.of(
                        "stock", Integer.toString(stock),
                        "start", now.minusSeconds(60).toString(),
                        "end", now.plus(Duration.ofHours(1)).toString(),
                        "payWithin", Long.toString(payWithin.toSeconds())));
        var sale = new WatchedSale(this, requireNonNull(values.get("sale")), stock);
        if (!hasListedOrders) {
            // A mistake in the adapter's orders shows now, and not after a crowd.
            sale.refresh();
        }
        return sale;
    }

    private Reply change(Adapter.OrderChange change, Map<String, String> values) {
        return Replies.ofChange(change, change.request().send(http, values));
    }

    private Map<String, String> values(Buyer buyer, String saleId, String name, String value) {
        return calls.withSaved(Map.of("sale", saleId, "buyer", buyer.id(), "token", buyer.token(), name, value));
    }

    @Override
    public void close() {
        http.close();
        calls.close();
    }
}
