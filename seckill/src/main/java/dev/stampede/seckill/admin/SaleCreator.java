package dev.stampede.seckill.admin;

import dev.stampede.chassis.Creations;
import dev.stampede.common.api.Ids;
import dev.stampede.contracts.catalog.Offer;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.stream.Partitions;
import dev.stampede.seckill.rebuild.Rebuild;
import dev.stampede.seckill.rebuild.SaleLoading;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.sale.SaleMapper;
import dev.stampede.seckill.stock.LiveSale;
import dev.stampede.seckill.stock.LiveSales;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Makes sales, and loads them into Redis. */
@Component
class SaleCreator {

    /** The whole timetable is sent in one reply, so its size needs a limit. */
    private static final int MAX_COMING_SALES = 1000;

    /** Every batch of purchases reads each sibling, so a group must stay small. */
    private static final int MAX_GROUP_SIZE = 40;

    private final SaleMapper sales;
    private final LiveSales live;
    private final Rebuild.Scripts rebuilds;
    private final Creations creations;
    private final SalePublisher publisher;
    private final SaleInventory inventory;
    private final ApplicationEventPublisher events;
    private final TransactionTemplate transaction;

    SaleCreator(
            SaleMapper sales,
            LiveSales live,
            Rebuild.Scripts rebuilds,
            Creations creations,
            SalePublisher publisher,
            SaleInventory inventory,
            ApplicationEventPublisher events,
            TransactionTemplate transaction) {
        this.sales = sales;
        this.live = live;
        this.rebuilds = rebuilds;
        this.creations = creations;
        this.publisher = publisher;
        this.inventory = inventory;
        this.events = events;
        this.transaction = transaction;
    }

    LiveSale create(NewSale fields, Offer product, @Nullable String demoKey, Creations.Request request) {
        // This stays empty for a repeated request, because its sale exists already.
        var load = new AtomicReference<Rebuild>();
        long saleId = transaction.execute(_ -> creations.once(request, () -> {
            Sale sale = insert(fields, product, demoKey);
            inventory.take(sale.id(), sale, sale.total());
            load.set(beginLoading(sale));
            return sale.id();
        }));
        Optional.ofNullable(load.get()).ifPresent(rebuild -> {
            Sale sale = sales.require(saleId);
            events.publishEvent(new SaleLoading(sale));
            rebuild.finish(sale, Duration.ZERO);
        });
        return publisher.publish(saleId);
    }

    private Sale insert(NewSale fields, Offer product, @Nullable String demoKey) {
        if (sales.countNotEnded(live.now()) >= MAX_COMING_SALES) {
            throw ErrorCode.TOO_MANY_SALES.exception(MAX_COMING_SALES);
        }
        String siblingId = fields.sharesLimitWith();
        if (siblingId == null) {
            return insertWithFreeId(draftOf(fields, product, demoKey), _ -> true);
        }
        long sibling = Ids.number("sale", siblingId.strip());
        List<Long> group = sales.lockGroup(sibling).stream().map(Sale::id).toList();
        if (group.size() >= MAX_GROUP_SIZE) {
            throw ErrorCode.TOO_MANY_SIBLINGS.exception(MAX_GROUP_SIZE);
        }
        Sale draft = draftOf(fields.besides(sales.require(sibling)), product, demoKey);
        // One script reads all siblings, so they need one partition.
        Sale sale = insertWithFreeId(draft, id -> Partitions.of(id) == Partitions.of(sibling));
        sales.setGroup(Stream.concat(group.stream(), Stream.of(sale.id())).toList());
        return sale;
    }

    private Sale draftOf(NewSale fields, Offer product, @Nullable String demoKey) {
        return fields.toSale(
                product.productId(), product.name(), demoKey, () -> inventory.stockWasEverSet(product.productId()));
    }

    /** Skips ids until one fits. Redis may have a sale with the next id, if MySQL was restored without it. */
    private Sale insertWithFreeId(Sale draft, LongPredicate fits) {
        Sale sale = insert(draft);
        while (!fits.test(sale.id()) || !live.isAbsent(sale.id())) {
            sales.deleteById(sale.id());
            sale = insert(draft);
        }
        return sale;
    }

    private Sale insert(Sale draft) {
        sales.insert(draft);
        return sales.justCreated();
    }

    /** Before the commit nobody else can have seen the sale. So it has no orders, and loads without a call to order. */
    private Rebuild beginLoading(Sale sale) {
        Rebuild load = rebuilds.begin(sale.id(), 0)
                .orElseThrow(() -> new IllegalStateException("Redis already has a sale " + sale.id()));
        load.addSerials(sale);
        return load;
    }
}
