package dev.stampede.seckill.stock;

import dev.stampede.common.handover.OrderStreams;
import java.util.List;

/** The names of one sale's keys. {@code scripts/shared.lua} says what each holds. */
public record SaleKeys(long saleId) {

    public String sale() {
        return "sale:" + OrderStreams.hashTag(OrderStreams.partitionOf(saleId)) + ":" + saleId;
    }

    public String held() {
        return sale() + ":held";
    }

    public String served() {
        return sale() + ":served";
    }

    public String answers() {
        return sale() + ":answers";
    }

    public String trafficReports() {
        return sale() + ":traffic";
    }

    public static String dueLines(int partition) {
        return "lines:" + OrderStreams.hashTag(partition);
    }

    public String rebuildLock() {
        return sale() + ":lock";
    }

    /** In the order that the scripts expect. */
    List<String> forScripts() {
        String sale = sale();
        return List.of(
                sale,
                held(),
                sale + ":tickets",
                sale + ":statuses",
                sale + ":requests",
                sale + ":by-buyer",
                sale + ":tokens",
                OrderStreams.key(OrderStreams.partitionOf(saleId)),
                sale + ":line",
                sale + ":waiting",
                served(),
                dueLines(OrderStreams.partitionOf(saleId)));
    }
}
