package dev.stampede.cli.drill;

import dev.stampede.cli.shop.Audit;
import dev.stampede.cli.shop.Shop;
import dev.stampede.cli.throwaway.ThrowawayShop;
import dev.stampede.cli.throwaway.Waiting;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** One drill from start to end: open two sales, start the buyers, inject the fault, recover, and check the records. */
record DrillRun(ThrowawayShop throwaway, Shop shop, List<String> tokens, long seed) {
    /** How long a sale lasts and an order stays payable, so that neither ends during a drill. */
    private static final Duration HOUR = Duration.ofHours(1);

    private static final ShopRecords.Sale LARGE_SALE = new ShopRecords.Sale("", 1_000_000, 1000, 0);
    private static final ShopRecords.Sale SMALL_SALE = new ShopRecords.Sale("", 20, 1, 0);

    DrillResult of(Drill drill) throws IOException, InterruptedException {
        String product = shop.offSaleProduct("Drill");
        String largeSale =
                shop.openSale(product, LARGE_SALE.stock(), "counter", LARGE_SALE.limitPerBuyer(), HOUR, HOUR);
        String smallSale = shop.openSale(product, SMALL_SALE.stock(), "tokens", SMALL_SALE.limitPerBuyer(), HOUR, HOUR);
        var random = new Random(seed);
        var history = new BuyerHistory();
        try (var buyers = new Buyers(throwaway.url(), tokens, largeSale, smallSale, history, random)) {
            buyers.awaitPurchases();
            Waiting.until("a first payment", () -> !history.paid.isEmpty());
            history.startTiming();
            try {
                drill.fault()
                        .inject(new FaultInjector(
                                throwaway,
                                buyers,
                                history,
                                "sale:{p%d}:%s".formatted(Long.parseLong(largeSale) % 8, largeSale),
                                random));
            } finally {
                throwaway.recover();
            }
            buyers.awaitPurchases();
        }

        List<String> saleIds = List.of(largeSale, smallSale);
        // If the shop never settles, the check of its records below fails.
        var _ = Waiting.eventually(() -> isSettled(saleIds, history));
        var records = new ShopRecords(
                List.of(currentState(largeSale, LARGE_SALE), currentState(smallSale, SMALL_SALE)),
                ShopRecords.ordersOf(throwaway, saleIds),
                history.paymentRequested.stream()
                        .collect(Collectors.toMap(
                                id -> id, id -> shop.transaction(id).keptCents())));
        saleIds.forEach(shop::closeSale);
        return DrillResult.of(drill, history, records);
    }

    private boolean isSettled(List<String> saleIds, BuyerHistory history) {
        if (!saleIds.stream().map(shop::auditWithoutProvider).allMatch(Audit::settled)) {
            return false;
        }
        var orders = ShopRecords.ordersOf(throwaway, saleIds);
        return history.paid.stream().map(orders::get).allMatch(order -> order != null && order.isPaid());
    }

    private ShopRecords.Sale currentState(String id, ShopRecords.Sale terms) {
        return new ShopRecords.Sale(
                id,
                terms.stock(),
                terms.limitPerBuyer(),
                shop.auditWithoutProvider(id).available());
    }
}
