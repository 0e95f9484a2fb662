package dev.stampede.cli.soak;

import dev.stampede.cli.shop.Sale;
import dev.stampede.cli.shop.Shop;
import dev.stampede.cli.soak.buyer.CurrentSales;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Makes a soak's sales and its product, and remembers their terms. */
final class SoakSales {
    record Terms(String saleId, int stock, int limitPerBuyer, boolean hasLine) {}

    /** Longer than any soak, so that whoever is not served is still in line at the end. */
    private static final Duration LENGTH = Duration.ofHours(12);

    /** Short, so that orders expire during the faults, and race with their payments. */
    private static final Duration PAY_WITHIN = Duration.ofSeconds(20);

    private static final int SMALL_STOCK = 40;
    private static final int LARGE_STOCK = 100_000;
    private static final int LARGE_LIMIT = 3;

    /** Carts take a little more than this, so the inventory runs out towards the end. */
    private static final int INVENTORY_PER_MINUTE = 150;

    private final Shop shop;
    private final String productId;
    private final int inventory;
    private final List<Terms> all = new ArrayList<>();

    SoakSales(Shop shop, int minutes) {
        this.shop = shop;
        this.inventory = minutes * INVENTORY_PER_MINUTE;
        this.productId = shop.createStockedProduct("Soak", inventory);
    }

    /** The race and the line start in the middle of the minute's faults. */
    CurrentSales openForAMinute() {
        Sale race = startingIn(Duration.ofSeconds(15), "tokens");
        Sale line = startingIn(Duration.ofSeconds(25), "counter");
        return new CurrentSales(race, line, open(LARGE_STOCK, LARGE_LIMIT), productId);
    }

    String openWithOneUnit() {
        return open(1, 1);
    }

    /** A sale whose line is open, and which does not start during the soak. */
    String openLineOnly() {
        return startingIn(LENGTH, "counter").id();
    }

    List<Terms> all() {
        return all;
    }

    String productId() {
        return productId;
    }

    int inventory() {
        return inventory;
    }

    private Sale startingIn(Duration wait, String stockMode) {
        Sale sale = shop.openLine(productId, SMALL_STOCK, stockMode, wait, LENGTH, PAY_WITHIN);
        all.add(new Terms(sale.id(), SMALL_STOCK, 1, true));
        return sale;
    }

    private String open(int stock, int limitPerBuyer) {
        String saleId = shop.openSale(productId, stock, "counter", limitPerBuyer, LENGTH, PAY_WITHIN);
        all.add(new Terms(saleId, stock, limitPerBuyer, false));
        return saleId;
    }
}
