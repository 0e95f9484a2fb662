package dev.stampede.seckill.stock;

import dev.stampede.contracts.stream.Partitions;
import dev.stampede.contracts.stream.TicketStreams;
import dev.stampede.seckill.sale.Sale;
import java.util.ArrayList;
import java.util.List;

/** The names of one sale's keys. {@code purchase.lua} and {@code lib/sale.lua} say what each holds. */
public record SaleKeys(long saleId) {

    public String sale() {
        return "sale:" + TicketStreams.hashTag(Partitions.of(saleId)) + ":" + saleId;
    }

    public String buyers() {
        return sale() + ":buyers";
    }

    public String line() {
        return sale() + ":line";
    }

    public String served() {
        return sale() + ":served";
    }

    public String invited() {
        return sale() + ":invited";
    }

    public String answers() {
        return sale() + ":answers";
    }

    public String trafficReports() {
        return sale() + ":traffic";
    }

    public static String dueLines(int partition) {
        return "lines:" + TicketStreams.hashTag(partition);
    }

    public String rebuildLock() {
        return sale() + ":lock";
    }

    /** In the order that {@code purchase.lua} expects. */
    public List<String> forPurchases() {
        String sale = sale();
        int partition = Partitions.of(saleId);
        return List.of(
                sale,
                buyers(),
                sale + ":tickets",
                sale + ":tokens",
                sale + ":queued",
                TicketStreams.key(partition),
                TicketStreams.backlogKey(partition));
    }

    /** In the order that {@code lib/sale.lua} expects. */
    public List<String> all() {
        var keys = new ArrayList<>(forPurchases());
        keys.addAll(List.of(line(), waiting(), served(), dueLines(Partitions.of(saleId)), invited()));
        return keys;
    }

    /** A script's own keys, and then those that {@code lib/siblings.lua} expects. */
    public static List<String> withSiblings(List<String> own, Sale sale) {
        var keys = new ArrayList<>(own);
        for (long siblingId : sale.siblingIds()) {
            var sibling = new SaleKeys(siblingId);
            keys.addAll(List.of(sibling.sale(), sibling.buyers(), sibling.waiting()));
        }
        return keys;
    }

    private String waiting() {
        return sale() + ":waiting";
    }
}
