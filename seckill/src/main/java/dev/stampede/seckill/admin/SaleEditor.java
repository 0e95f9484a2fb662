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
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Edits a sale. Its end can move until it has ended, and the rest until it has started.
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

    private static final Duration LAST_MOMENT = Duration.ofSeconds(5);

    private final SaleMapper sales;
    private final LiveSales live;
    private final SaleLoader loader;
    private final Rebuild.Scripts rebuilds;
    private final Lines lines;
    private final LedgerApi ledger;
    private final Catalog catalog;
    private final SalePublisher publisher;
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
            TransactionTemplate transaction) {
        this.sales = sales;
        this.live = live;
        this.loader = loader;
        this.rebuilds = rebuilds;
        this.lines = lines;
        this.ledger = ledger;
        this.catalog = catalog;
        this.publisher = publisher;
        this.transaction = transaction;
    }

    LiveSale edit(long saleId, SaleEdit edit) {
        Sale before = transaction.execute(_ -> {
            List<Sale> group = sales.lockGroup(saleId);
            Sale sale = sales.require(saleId);
            Instant now = live.now();
            if (edit.changesMoreThanTheEndOf(sale)) {
                requireComing(!now.isBefore(sale.startsAt()), sale, saleId);
                editComing(sale, group, editedRow(sale, edit, now));
            } else if (edit.endsAt() != null && !edit.endsAt().equals(sale.endsAt())) {
                moveEnd(sale, editedRow(sale, edit, now));
            }
            return sale;
        });
        return publisher.publishInPlaceOf(before);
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
            return fields.toSale(sale.productId(), sale.name(), null);
        }
        Offer product = catalog.require(fields.productId());
        return fields.toSale(product.productId(), product.name(), null);
    }

    private void editComing(Sale sale, List<Sale> group, Sale edited) {
        int limit = edited.limitPerBuyer();
        List<Sale> changing = limit == sale.limitPerBuyer() ? List.of(sale) : group;
        Consumer<LiveSale> check = each -> {
            requireComing(each.hasStarted(), each.row(), sale.id());
            Optional<ApiError> worse = each.row().id().equals(sale.id())
                    ? WorseTerms.find(sale, edited)
                    : WorseTerms.findForSiblings(sale, edited);
            worse.ifPresent(rule -> requireEmptyLine(each, rule));
        };
        // Make every check once while the sales are still loaded, so that a refusal seldom interrupts them.
        changing.forEach(each -> check.accept(loader.require(each.id())));
        requireOrderIsUp(sale);
        try {
            for (Sale each : changing) {
                check.accept(rebuilds.unloadComing(each.id()).orElseThrow(ErrorCode.LOADING::exception));
                sales.setLimit(each.id(), limit);
            }
        } catch (ProblemException refused) {
            loader.rebuildSoon(sale.id(), 0);
            throw refused;
        }
        sales.edit(sale.id(), edited);
    }

    /** The sale stays loaded, because it may be selling. */
    private void moveEnd(Sale sale, Sale edited) {
        WorseTerms.find(sale, edited).ifPresent(rule -> {
            LiveSale atThePause = lines.pauseJoinsIfEmpty(sale).orElseThrow(() -> {
                loader.rebuildSoon(sale.id(), 0);
                return ErrorCode.LOADING.exception();
            });
            requireEmptyLine(atThePause, rule);
        });
        sales.edit(sale.id(), edited);
    }

    /** The edit unloads the sale, and only order can load it again. So call order first, and fail early if it is down. */
    private void requireOrderIsUp(Sale sale) {
        var _ = ledger.unitsHeldIn(sale.id());
    }

    private static void requireEmptyLine(LiveSale sale, ApiError rule) {
        if (sale.waiting() > 0) {
            throw Problem.of(rule).asException();
        }
    }

    private static void requireComing(boolean hasStarted, Sale sale, long editedId) {
        if (hasStarted) {
            throw sale.id() == editedId
                    ? ErrorCode.ALREADY_STARTED.exception()
                    : ErrorCode.SIBLING_STARTED.exception(sale.id().toString());
        }
    }
}
