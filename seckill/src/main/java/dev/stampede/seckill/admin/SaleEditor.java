package dev.stampede.seckill.admin;

import dev.stampede.contracts.catalog.Offer;
import dev.stampede.contracts.error.ApiError;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.Problem;
import dev.stampede.contracts.error.ProblemException;
import dev.stampede.contracts.ledger.LedgerApi;
import dev.stampede.seckill.line.Lines;
import dev.stampede.seckill.rebuild.Rebuild;
import dev.stampede.seckill.rebuild.SaleLoader;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.sale.SaleMapper;
import dev.stampede.seckill.stock.LiveSale;
import dev.stampede.seckill.stock.LiveSales;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Edits a sale, or several siblings: all or none. A sale's end can move until it has ended, and the rest until it has started.
 *
 * <p>An edit races the start. So a coming sale is unloaded from Redis before the commit, by a script that checks the clock.
 * Whoever loads it again waits for the row's lock, and keeps the line and the seed. A crash leaves it unloaded, and the
 * next request for it then has it loaded.
 *
 * <p>An edit with {@link WorseTerms} needs an empty line, so it also races each join. The script that counts the line stops
 * joins in the same step, by unloading the sale or by pausing them.
 */
@Component
class SaleEditor {

    /** What an edit does to one sale. */
    private record Change(Sale before, Sale after, boolean onlyTheEnd) {}

    private static final Duration LAST_MOMENT = Duration.ofSeconds(5);

    private final SaleMapper sales;
    private final LiveSales live;
    private final SaleLoader loader;
    private final Rebuild.Scripts rebuilds;
    private final Lines lines;
    private final LedgerApi ledger;
    private final Catalog catalog;
    private final SalePublisher publisher;
    private final SaleInventory inventory;
    private final TransactionTemplate transaction;

    SaleEditor(
            SaleMapper sales,
            LiveSales live,
            SaleLoader loader,
            Rebuild.Scripts rebuilds,
            Lines lines,
            LedgerApi ledger,
            Catalog catalog,
            SalePublisher publisher,
            SaleInventory inventory,
            TransactionTemplate transaction) {
        this.sales = sales;
        this.live = live;
        this.loader = loader;
        this.rebuilds = rebuilds;
        this.lines = lines;
        this.ledger = ledger;
        this.catalog = catalog;
        this.publisher = publisher;
        this.inventory = inventory;
        this.transaction = transaction;
    }

    /** With {@code withSiblings}, every sibling that has not ended gets the same edit. A new limit reaches them in any case. */
    LiveSale edit(long saleId, SaleEdit edit, boolean withSiblings) {
        if (withSiblings && edit.productId() != null) {
            throw ErrorCode.ONE_PRODUCT_FOR_SIBLINGS.exception();
        }
        List<Sale> before = transaction.execute(_ -> {
            List<Sale> group = sales.lockGroup(saleId);
            Instant now = live.now();
            var changes = new ArrayList<Change>();
            for (Sale sale : group) {
                boolean chosen = sale.id() == saleId || (withSiblings && now.isBefore(sale.endsAt()));
                changeOf(sale, chosen ? edit : edit.onlyTheLimit(), now, saleId).ifPresent(changes::add);
            }
            save(changes, saleId);
            return group.stream()
                    .filter(sale -> withSiblings || sale.id() == saleId)
                    .toList();
        });
        LiveSale edited = publisher.publishInPlaceOf(saleId, before);
        if (before.stream().anyMatch(Sale::fromInventory)) {
            inventory.giveBackUnneeded();
        }
        return edited;
    }

    private Optional<Change> changeOf(Sale sale, SaleEdit edit, Instant now, long editedId) {
        if (edit.changesMoreThanTheEndOf(sale)) {
            requireComing(!now.isBefore(sale.startsAt()), sale, editedId);
            return Optional.of(new Change(sale, editedRow(sale, edit, now), false));
        }
        boolean movesEnd = edit.endsAt() != null && !edit.endsAt().equals(sale.endsAt());
        return movesEnd ? Optional.of(new Change(sale, editedRow(sale, edit, now), true)) : Optional.empty();
    }

    private Sale editedRow(Sale sale, SaleEdit edit, Instant now) {
        // If Redis hears of a later end only after the old one, those in line could have bought a sibling in between.
        if (!now.plus(sale.siblingIds().isEmpty() ? Duration.ZERO : LAST_MOMENT).isBefore(sale.endsAt())) {
            throw ErrorCode.ENDED.exception();
        }
        NewSale fields = edit.applyTo(sale);
        if (!fields.endsAt().isAfter(now)) {
            throw ErrorCode.END_IN_THE_PAST.exception();
        }
        if (fields.productId().equals(Long.toString(sale.productId()))) {
            return fields.toSale(sale.productId(), sale.name(), null, sale::fromInventory);
        }
        Offer product = catalog.require(fields.productId());
        return fields.toSale(
                product.productId(), product.name(), null, () -> inventory.stockWasEverSet(product.productId()));
    }

    private void save(List<Change> changes, long editedId) {
        // Make every check once while the sales are still loaded, so that a refusal seldom interrupts them.
        for (Change change : changes) {
            if (!change.onlyTheEnd()) {
                check(change, loader.require(change.before().id()), editedId);
                requireOrderIsUp(change.before());
                inventory.take(
                        change.before().id(), change.after(), change.after().total());
            } else if (WorseTerms.find(change.before(), change.after()).isPresent()) {
                check(change, loader.require(change.before().id()), editedId);
            }
        }
        try {
            changes.forEach(change -> stopAndCheck(change, editedId));
        } catch (ProblemException refused) {
            loader.rebuildSoon(editedId, 0);
            throw refused;
        }
        changes.forEach(change -> sales.edit(change.before().id(), change.after()));
    }

    /** A sale whose end alone moves stays loaded, because it may be selling. */
    private void stopAndCheck(Change change, long editedId) {
        if (!change.onlyTheEnd()) {
            check(
                    change,
                    rebuilds.unloadComing(change.before().id()).orElseThrow(ErrorCode.LOADING::exception),
                    editedId);
        } else if (WorseTerms.find(change.before(), change.after()).isPresent()) {
            check(change, lines.pauseJoinsIfEmpty(change.before()).orElseThrow(ErrorCode.LOADING::exception), editedId);
        }
    }

    private static void check(Change change, LiveSale inRedis, long editedId) {
        requireComing(!change.onlyTheEnd() && inRedis.hasStarted(), change.before(), editedId);
        Optional<ApiError> worse = WorseTerms.find(change.before(), change.after());
        if (worse.isPresent() && inRedis.waiting() > 0) {
            throw Problem.of(worse.get()).asException();
        }
    }

    /** The edit unloads the sale, and only order can load it again. So call order first, and fail early if it is down. */
    private void requireOrderIsUp(Sale sale) {
        var _ = ledger.unitsHeldIn(sale.id());
    }

    private static void requireComing(boolean hasStarted, Sale sale, long editedId) {
        if (hasStarted) {
            throw sale.id() == editedId
                    ? ErrorCode.ALREADY_STARTED.exception()
                    : ErrorCode.SIBLING_STARTED.exception(sale.id().toString());
        }
    }
}
