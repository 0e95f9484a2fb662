package dev.stampede.cli.targets;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes the sales of one run, and remembers their terms. */
public final class Sales {
    private final Shop shop;
    private final Duration length;
    private final Duration payWithin;
    private final List<SaleTerms> all = new ArrayList<>();

    public Sales(Shop shop, Duration length, Duration payWithin) {
        this.shop = shop;
        this.length = length;
        this.payWithin = payWithin;
    }

    /** For a run of less than an hour, in which no order may expire. */
    public Sales(Shop shop) {
        this(shop, Duration.ofHours(1), Duration.ofHours(1));
    }

    /** A sale that is open from now on. */
    public SaleTerms open(String productId, int stock, String stockMode, int limitPerBuyer) {
        Instant start = shop.time().minusSeconds(1);
        Sale sale = create(productId, stock, stockMode, start, Map.of("limitPerBuyer", limitPerBuyer));
        all.add(new SaleTerms(sale.id(), start.toEpochMilli(), stock, limitPerBuyer, sale.id(), ""));
        return all.getLast();
    }

    /** A sale with a limit of one, that nobody can join before its start. */
    public SaleTerms announce(String productId, int stock, String stockMode, Duration startsIn) {
        Instant start = shop.time().plus(startsIn);
        Sale sale = create(productId, stock, stockMode, start, Map.of());
        all.add(new SaleTerms(sale.id(), start.toEpochMilli(), stock, 1, sale.id(), ""));
        return all.getLast();
    }

    /** A sale for each size, with a line that can be joined at once. A buyer may have one unit of them all. */
    public List<SaleTerms> openLines(List<String> productIds, int stock, String stockMode, Duration startsIn) {
        Instant now = shop.time();
        Instant start = now.plus(startsIn);
        var fields = new HashMap<String, Object>(Map.of("lineOpensAt", now.minusSeconds(1)));
        var siblings = new ArrayList<SaleTerms>();
        for (String productId : productIds) {
            Sale sale = create(productId, stock, stockMode, start, fields);
            String firstId =
                    siblings.isEmpty() ? sale.id() : siblings.getFirst().id();
            fields.put("sharesLimitWith", firstId);
            siblings.add(new SaleTerms(sale.id(), start.toEpochMilli(), stock, 1, firstId, sale.seedHash()));
        }
        all.addAll(siblings);
        return siblings;
    }

    public List<SaleTerms> all() {
        return all;
    }

    public void closeAll() {
        all.forEach(sale -> shop.closeSale(sale.id()));
    }

    private Sale create(String productId, int stock, String stockMode, Instant start, Map<String, ?> moreFields) {
        var fields = new HashMap<String, Object>(moreFields);
        fields.putAll(
                Map.of("productId", productId, "priceCents", Shop.PRICE_CENTS, "stock", stock, "fromInventory", false));
        fields.putAll(Map.of("stockMode", stockMode, "payWithinSeconds", payWithin.toSeconds()));
        fields.putAll(Map.of("startsAt", start, "endsAt", start.plus(length)));
        return shop.createSale(fields);
    }
}
