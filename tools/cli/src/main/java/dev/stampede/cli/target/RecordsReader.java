package dev.stampede.cli.soak;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toConcurrentMap;
import static java.util.stream.Collectors.toMap;

import dev.stampede.cli.shop.Draw;
import dev.stampede.cli.shop.Sale;
import dev.stampede.cli.shop.Shop;
import dev.stampede.cli.shop.Transaction;
import dev.stampede.cli.soak.history.Action;
import dev.stampede.cli.soak.history.Exchange;
import dev.stampede.cli.soak.history.ShopRecords;
import dev.stampede.cli.soak.history.ShopRecords.Order;
import dev.stampede.cli.soak.history.ShopRecords.SaleRecord;
import dev.stampede.cli.throwaway.ThrowawayShop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads what the shop has recorded: the orders from MySQL, the lines from Redis, the logs, and the rest through the API. */
record RecordsReader(ThrowawayShop throwaway, Shop shop, SoakSales sales) {
    private static final String ORDERS = """
            SELECT id, COALESCE(sale_id, ''), buyer_id, request_key, status, quantity, total_cents, COALESCE(serials, ''),
                ROUND(UNIX_TIMESTAMP(created_at) * 1000), ROUND(UNIX_TIMESTAMP(pay_by) * 1000)
            FROM stampede_order.orders""";

    /** Orders from carts may stay unpaid, because they have 15 minutes. */
    private static final String WORK_LEFT = """
            SELECT (SELECT COUNT(*) FROM stampede_order.orders WHERE status = 'UNPAID' AND sale_id IS NOT NULL)
                + (SELECT COUNT(*) FROM stampede_order.outbox)""";

    /** True once every ticket is stored, every order of a sale is paid or has ended, and Redis has heard of it. */
    boolean isAtRest() {
        return throwaway.sql(WORK_LEFT).getFirst().getFirst().equals("0")
                && sales.all().stream()
                        .allMatch(terms ->
                                shop.auditWithoutProvider(terms.saleId()).settled());
    }

    ShopRecords read(List<Exchange> history) throws IOException {
        Map<String, Order> orders =
                throwaway.sql(ORDERS).stream().map(RecordsReader::orderOf).collect(toMap(Order::id, order -> order));
        return new ShopRecords(
                sales.all().stream().map(this::recordOf).toList(),
                new ShopRecords.Inventory(sales.inventory(), shop.inventory(sales.productId())),
                orders,
                transactions(history, orders),
                readLogs());
    }

    private ShopRecords.Logs readLogs() throws IOException {
        Path folder = throwaway.home().resolve("logs");
        var internalErrors = new ArrayList<String>();
        try (var logs = Files.newDirectoryStream(folder, "*.log")) {
            for (Path log : logs) {
                findAll("A request failed\\s+(.*)", Files.readString(log, ISO_8859_1))
                        .forEach(cause -> internalErrors.add(log.getFileName() + ": " + cause));
            }
        }
        // A JVM that runs out of memory exits with status 3.
        String supervisorLog = Files.readString(folder.resolve("supervisor.log"));
        return new ShopRecords.Logs(findAll("exited: (\\S+) \\(exit status 3;", supervisorLog), internalErrors);
    }

    private SaleRecord recordOf(SoakSales.Terms terms) {
        String id = terms.saleId();
        Sale sale = shop.sale(id);
        var audit = shop.auditWithoutProvider(id);
        return new SaleRecord(
                sale,
                terms.stock(),
                terms.limitPerBuyer(),
                audit.available(),
                terms.hasLine() ? waitingTickets(id) : Set.of(),
                sale.seed() == null ? new Draw(List.of(), List.of()) : shop.draw(id));
    }

    private Set<String> waitingTickets(String saleId) {
        String key = "sale:{p%d}:%s:waiting".formatted(Long.parseLong(saleId) % 8, saleId);
        return Set.copyOf(findAll("\"id\":\"(\\w+)\"", throwaway.run("redis-cli", "--raw", "hvals", key)));
    }

    /** Money moves only when a buyer scans a code. */
    private Map<String, Transaction> transactions(List<Exchange> history, Map<String, Order> orders) {
        Stream<String> scanned = history.stream()
                .filter(exchange -> exchange.is(Action.SCAN))
                .map(exchange -> exchange.request().id());
        Stream<String> paid = orders.values().stream().filter(Order::isPaid).map(Order::id);
        return Stream.concat(scanned, paid).distinct().toList().parallelStream()
                .collect(toConcurrentMap(id -> id, shop::transaction));
    }

    private static Order orderOf(List<String> row) {
        return new Order(
                row.get(0),
                row.get(1),
                row.get(2),
                row.get(3),
                row.get(4),
                Integer.parseInt(row.get(5)),
                Long.parseLong(row.get(6)),
                findAll("(\\d+)", row.get(7)),
                Long.parseLong(row.get(8)),
                Long.parseLong(row.get(9)));
    }

    private static List<String> findAll(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
