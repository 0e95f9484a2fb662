package dev.stampede.seckill.admin;

import com.google.common.base.Splitter;
import dev.stampede.chassis.Creations;
import dev.stampede.common.api.Json;
import dev.stampede.contracts.catalog.DemoCatalog;
import dev.stampede.contracts.catalog.Offer;
import dev.stampede.seckill.admission.InvitationMapper;
import dev.stampede.seckill.rebuild.SaleLoader;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.sale.SaleMapper;
import dev.stampede.seckill.stock.LiveSale;
import dev.stampede.seckill.stock.LiveSales;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Keeps the demo's timetable filled: a half-price sale in the current two-hour slot and in each of the next three, whose
 * lines are open. There is also one sale of a shoe in three sizes, and one by invitation. All have units of their own, so they
 * never run out of inventory.
 */
@Component
@ConditionalOnBooleanProperty("stampede.demo")
class DemoSales {

    private static final Duration SLOT = Duration.ofHours(2);
    private static final int SLOTS = 4;

    private static final List<String> INVITATION_CODES = List.of("DEMOALICE", "DEMOBOB");

    private final SaleCreator creator;
    private final SaleMapper sales;
    private final LiveSales live;
    private final SaleLoader loader;
    private final Catalog catalog;
    private final InvitationMapper invitations;
    private Instant filledUntil = Instant.EPOCH;

    DemoSales(
            SaleCreator creator,
            SaleMapper sales,
            LiveSales live,
            SaleLoader loader,
            Catalog catalog,
            InvitationMapper invitations) {
        this.creator = creator;
        this.sales = sales;
        this.live = live;
        this.loader = loader;
        this.catalog = catalog;
        this.invitations = invitations;
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void fill() {
        Instant now = live.now();
        if (now.isBefore(filledUntil)) {
            return;
        }
        var products = catalog.first(SLOTS);
        if (products.isEmpty()) {
            return;
        }
        long current = now.getEpochSecond() / SLOT.toSeconds();
        for (long slot = current; slot < current + SLOTS; slot++) {
            offer("slot " + slot, products.get(Math.floorMod(slot, products.size())), slot, null, false);
        }
        // An earlier run may have sold out or closed this slot's sale, and a shop that starts should have one open.
        for (int extra = 1; !anyOpen(now); extra++) {
            offer("slot " + current + " extra " + extra, products.getFirst(), current, null, false);
        }
        offerSizes(now, current + 1);
        offerByInvitation(now, current + 2);
        filledUntil = startOf(current + 1);
    }

    private boolean anyOpen(Instant now) {
        return sales.notEnded(now).stream()
                .filter(sale -> sale.demoKey() != null && !sale.inviteOnly())
                .map(sale -> loader.require(sale.id()))
                .anyMatch(sale -> sale.state() == LiveSale.State.OPEN);
    }

    private void offerSizes(Instant now, long wantedSlot) {
        List<Offer> sizes =
                catalog.variantsOf(DemoCatalog.SHOES).stream().limit(3).toList();
        long slot = slotOfSaleWithKey(" size ", now).orElse(wantedSlot);
        String sibling = null;
        for (Offer size : sizes) {
            sibling = Long.toString(offer("slot " + slot + " size " + size.productId(), size, slot, sibling, false));
        }
    }

    private void offerByInvitation(Instant now, long wantedSlot) {
        long slot = slotOfSaleWithKey(" by invitation", now).orElse(wantedSlot);
        catalog.find(DemoCatalog.WATCH)
                .filter(watch -> !watch.variantRequired())
                .map(watch -> offer("slot " + slot + " by invitation", watch, slot, null, true))
                .ifPresent(saleId -> invitations.add(saleId, Json.write(INVITATION_CODES)));
    }

    /** While such a sale is open or coming, its slot is used again, so that the product is not listed twice. */
    private Optional<Long> slotOfSaleWithKey(String partOfKey, Instant now) {
        return sales.notEnded(now).stream()
                .map(Sale::demoKey)
                .filter(key -> key != null && key.contains(partOfKey))
                .map(key -> Long.valueOf(Splitter.on(' ').splitToList(key).get(1)))
                .findFirst();
    }

    /** Makes the sale unless it exists, and returns its id. */
    private long offer(String demoKey, Offer product, long slot, @Nullable String sibling, boolean inviteOnly) {
        return sales.idOfDemo(demoKey).orElseGet(() -> {
            var fields = new NewSale(
                    Long.toString(product.productId()),
                    Math.ceilDiv(product.priceCents(), 2),
                    100,
                    /* fromInventory= */ false,
                    startOf(slot),
                    startOf(slot + 1),
                    null,
                    null,
                    null,
                    startOf(slot - SLOTS),
                    sibling,
                    inviteOnly,
                    null);
            return creator.create(fields, product, demoKey, Creations.Request.withoutKey())
                    .row()
                    .id();
        });
    }

    private static Instant startOf(long slot) {
        return Instant.EPOCH.plus(SLOT.multipliedBy(slot));
    }
}
