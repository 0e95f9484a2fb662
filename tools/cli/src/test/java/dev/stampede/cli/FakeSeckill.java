package dev.stampede.cli;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import tools.jackson.databind.json.JsonMapper;

/** A seckill on the plain contract, with at most one quirk. With a journal it survives a kill, unless the quirk is about that. */
final class FakeSeckill implements AutoCloseable {

    enum Quirk {
        NONE,
        // These are within the contract.
        LISTS_LATE,
        OFTEN_BUSY,
        LOSES_REPLIES,
        NO_CANCEL_ROUTE,
        // These are faults.
        RACES_FOR_STOCK,
        STORES_NOTHING,
        DROPS_SOME_ORDERS,
        GIVES_UP_IN_A_RACE,
        SHARES_IDS,
        RACES_FOR_LIMIT,
        REFUSAL_KEEPS_UNIT,
        SECOND_ORDER_IS_500,
        IGNORES_KEYS,
        SOLD_OUT_BEFORE_KEY,
        CANCEL_KEEPS_UNIT,
        CANCEL_RACES,
        REPEATED_CANCEL_IS_404,
        MARKS_THE_REFUSED,
        // These show only after a kill.
        JOURNALS_LATE,
        QUEUES_IN_MEMORY,
        JOURNALS_IN_TWO_STEPS,
        FORGETS_KEYS,
        FORGETS_SALES
    }

    private record Answer(int status, Object body) {}

    private static final class Order {
        String id;
        String sale;
        String buyer;
        String key;
        boolean isStored;
        long madeAt = System.currentTimeMillis();
        long cancelledAt = Long.MAX_VALUE;

        boolean isLive() {
            return cancelledAt == Long.MAX_VALUE;
        }
    }

    private static final Answer SOLD_OUT = new Answer(409, Map.of("code", "sold_out"));
    private static final Answer LIMIT = new Answer(409, Map.of("code", "limit_reached"));

    private final Quirk quirk;
    private final Path journal;
    private final HttpServer server;
    private final ScheduledExecutorService later = Executors.newSingleThreadScheduledExecutor();
    private final Map<String, Integer> stock = new HashMap<>();
    private final Map<String, Order> orders = new LinkedHashMap<>();
    private final Map<List<String>, Order> bySaleAndBuyer = new HashMap<>();
    private final Set<List<String>> refused = new HashSet<>();

    /** Arguments: the quirk, the port and the journal. */
    public static void main(String[] args) throws IOException {
        var _ = new FakeSeckill(Quirk.valueOf(args[0]), Integer.parseInt(args[1]), Path.of(args[2]));
    }

    FakeSeckill(Quirk quirk) throws IOException {
        this(quirk, 0, null);
    }

    private FakeSeckill(Quirk quirk, int port, Path journal) throws IOException {
        this.quirk = quirk;
        this.journal = journal;
        if (journal != null && Files.exists(journal) && quirk != Quirk.FORGETS_SALES) {
            Files.readAllLines(journal)
                    .forEach(line ->
                            apply(quirk == Quirk.FORGETS_KEYS ? line.replaceFirst("^(order .*) \\S+$", "$1 -") : line));
        }
        System.setProperty("sun.net.httpserver.nodelay", "true");
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 200);
        server.setExecutor(Executors.newCachedThreadPool());
        server.createContext("/", this::handle);
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            String[] path = exchange.getRequestURI().getPath().split("/", -1);
            String route = exchange.getRequestMethod() + " "
                    + exchange.getRequestURI().getPath().replaceAll("\\d[\\d-]*", "N");
            var headers = exchange.getRequestHeaders();
            boolean isChange = route.endsWith("purchases") || route.startsWith("DELETE");
            boolean unlucky = isChange && ThreadLocalRandom.current().nextInt(8) == 0;
            Answer answer = quirk == Quirk.OFTEN_BUSY && unlucky
                    ? new Answer(429, "")
                    : switch (route) {
                        case "POST /sales" ->
                            open(JsonMapper.shared()
                                    .readTree(exchange.getRequestBody())
                                    .path("stock")
                                    .asInt());
                        case "POST /sales/N/purchases" ->
                            buy(path[2], headers.getFirst("X-Buyer"), headers.getFirst("Idempotency-Key"));
                        case "GET /sales/N/orders" -> list(path[2]);
                        case "DELETE /orders/N" ->
                            quirk == Quirk.NO_CANCEL_ROUTE ? new Answer(405, "") : cancel(path[2]);
                        default -> new Answer(404, "<b>no such route</b>");
                    };
            if (quirk != Quirk.LOSES_REPLIES || !unlucky) {
                byte[] body = JsonMapper.shared().writeValueAsBytes(answer.body());
                exchange.sendResponseHeaders(answer.status(), body.length);
                exchange.getResponseBody().write(body);
            }
        }
    }

    private synchronized Answer open(int units) {
        String id = Integer.toString(stock.size() + 1);
        write("stock " + id + " " + units);
        return new Answer(201, Map.of("id", id));
    }

    private Answer buy(String sale, String buyer, String key) {
        if (!hasSale(sale)) {
            return new Answer(404, "");
        }
        // What a racing program has read before it writes.
        int unitsBefore;
        Order earlierBefore;
        synchronized (this) {
            unitsBefore = stock.get(sale);
            earlierBefore = bySaleAndBuyer.get(List.of(sale, buyer));
        }
        if (Set.of(Quirk.RACES_FOR_STOCK, Quirk.RACES_FOR_LIMIT, Quirk.GIVES_UP_IN_A_RACE)
                .contains(quirk)) {
            roundTrip();
        }
        synchronized (this) {
            int units = quirk == Quirk.RACES_FOR_STOCK ? unitsBefore : stock.get(sale);
            Order earlier = quirk == Quirk.RACES_FOR_LIMIT ? earlierBefore : bySaleAndBuyer.get(List.of(sale, buyer));
            if ((quirk == Quirk.SOLD_OUT_BEFORE_KEY && units < 1)
                    || (quirk == Quirk.GIVES_UP_IN_A_RACE && earlier == null && units != unitsBefore)) {
                return SOLD_OUT;
            }
            if (earlier != null) {
                return answerAgain(earlier, key, units);
            }
            if (refused.contains(List.of(sale, buyer))) {
                return LIMIT;
            }
            if (units < 1) {
                if (quirk == Quirk.MARKS_THE_REFUSED) {
                    refused.add(List.of(sale, buyer));
                }
                return SOLD_OUT;
            }
            String id = sale + "-" + orders.size();
            String order = String.join(" ", "order", id, sale, buyer, key);
            if (quirk == Quirk.JOURNALS_IN_TWO_STEPS) {
                write("stock " + sale + " -1");
                roundTrip();
                write(order);
            } else {
                write("stock " + sale + " -1\n" + order);
            }
            queue(id);
            return new Answer(200, Map.of("orderId", quirk == Quirk.SHARES_IDS ? sale : id));
        }
    }

    /** The win survives a kill and its queued order does not, unless a repeat queues it again. */
    private void queue(String id) {
        if (quirk == Quirk.QUEUES_IN_MEMORY) {
            var _ = later.schedule(() -> store(id), 5, TimeUnit.MILLISECONDS);
        }
    }

    private synchronized void store(String id) {
        write("stored " + id);
    }

    private synchronized boolean hasSale(String sale) {
        return stock.containsKey(sale);
    }

    private Answer answerAgain(Order earlier, String key, int units) {
        if (earlier.key.equals(key) && quirk != Quirk.IGNORES_KEYS) {
            queue(earlier.id);
            return new Answer(200, Map.of("orderId", earlier.id));
        }
        if (quirk == Quirk.REFUSAL_KEEPS_UNIT && units > 0) {
            write("stock " + earlier.sale + " -1");
        }
        return quirk == Quirk.SECOND_ORDER_IS_500 ? new Answer(500, "<b>duplicate key</b>") : LIMIT;
    }

    private Answer cancel(String id) {
        boolean wasLive;
        synchronized (this) {
            wasLive = orders.get(id).isLive();
        }
        roundTrip();
        synchronized (this) {
            Order order = orders.get(id);
            if (quirk == Quirk.CANCEL_RACES ? wasLive : order.isLive()) {
                write("cancel " + id + (quirk == Quirk.CANCEL_KEEPS_UNIT ? "" : "\nstock " + order.sale + " 1"));
            } else if (quirk == Quirk.REPEATED_CANCEL_IS_404) {
                return new Answer(404, "");
            }
            return new Answer(200, "");
        }
    }

    private synchronized Answer list(String sale) {
        if (!hasSale(sale)) {
            return new Answer(500, "");
        }
        long asOf = System.currentTimeMillis() - (quirk == Quirk.LISTS_LATE ? 700 : 0);
        return new Answer(
                200,
                orders.values().stream()
                        .filter(order -> order.isStored
                                && order.sale.equals(sale)
                                && order.madeAt <= asOf
                                && asOf < order.cancelledAt)
                        .filter(order -> quirk != Quirk.STORES_NOTHING
                                && !(quirk == Quirk.DROPS_SOME_ORDERS && order.id.endsWith("37")))
                        .map(order -> Map.of("orderId", order.id, "buyer", Long.parseLong(order.buyer)))
                        .toList());
    }

    /** One write is all or nothing, whenever the process is killed. */
    private void write(String lines) {
        lines.lines().forEach(this::apply);
        Runnable append = () -> {
            try {
                Files.writeString(journal, lines + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
        if (quirk == Quirk.JOURNALS_LATE && lines.contains("order")) {
            var _ = later.schedule(append, 5, TimeUnit.MILLISECONDS);
        } else if (journal != null) {
            append.run();
        }
    }

    private void apply(String line) {
        String[] words = line.split(" ", -1);
        switch (words[0]) {
            case "stock" -> stock.merge(words[1], Integer.parseInt(words[2]), Integer::sum);
            case "stored" -> orders.get(words[1]).isStored = true;
            case "cancel" -> orders.get(words[1]).cancelledAt = System.currentTimeMillis();
            default -> {
                var order = new Order();
                order.id = words[1];
                order.sale = words[2];
                order.buyer = words[3];
                order.key = words[4];
                order.isStored = quirk != Quirk.QUEUES_IN_MEMORY;
                orders.put(order.id, order);
                bySaleAndBuyer.put(List.of(order.sale, order.buyer), order);
            }
        }
    }

    /** As long as a call to a database on the same machine. */
    private static void roundTrip() {
        LockSupport.parkNanos(500_000);
    }

    @Override
    public void close() {
        server.stop(0);
        later.shutdownNow();
    }
}
