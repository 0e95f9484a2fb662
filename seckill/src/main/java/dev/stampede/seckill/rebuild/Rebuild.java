package dev.stampede.seckill.rebuild;

import static java.util.Objects.requireNonNullElse;

import dev.stampede.common.redis.Masters;
import dev.stampede.contracts.purchase.Ticket;
import dev.stampede.contracts.purchase.TicketStatus;
import dev.stampede.seckill.sale.Sale;
import dev.stampede.seckill.sale.StockMode;
import dev.stampede.seckill.stock.LiveSale;
import dev.stampede.seckill.stock.LiveSales;
import dev.stampede.seckill.stock.SaleFields;
import dev.stampede.seckill.stock.SaleScript;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/**
 * One attempt to put a sale into Redis, in steps so that no script runs long. Redis takes a step only from the newest
 * attempt, so one that was paused or overtaken does no harm: its steps are refused, and it finishes with false.
 */
public final class Rebuild {

    /** The Lua scripts that unload a sale and load it again. */
    @Component
    public static class Scripts {

        private final SaleScript unload;
        private final SaleScript unloadComing;
        private final SaleScript begin;
        private final SaleScript add;
        private final SaleScript restoreLine;
        private final SaleScript finish;

        public Scripts(Masters redis) {
            unload = new SaleScript(redis, "rebuild/unload.lua");
            unloadComing = new SaleScript(redis, "rebuild/unload-coming.lua");
            begin = new SaleScript(redis, "rebuild/begin.lua");
            add = new SaleScript(redis, "rebuild/add.lua");
            restoreLine = new SaleScript(redis, "rebuild/restore-line.lua");
            finish = new SaleScript(redis, "rebuild/finish.lua");
        }

        /** Pauses a sale. True once its stream has drained, and it can be loaded anew. */
        public boolean unload(long saleId) {
            return unload.run(saleId, Map.of()).isPresent();
        }

        /** Unloads a sale unless it has started, and returns it as it was. Empty if it is not loaded. */
        public Optional<LiveSale> unloadComing(long saleId) {
            return unloadComing.run(saleId, Map.of()).map(LiveSales::parse);
        }

        /** Empty if the sale is loaded and not behind {@code ledgerEpoch}. */
        public Optional<Rebuild> begin(long saleId, long ledgerEpoch) {
            return begin.run(saleId, Map.of("ledgerEpoch", ledgerEpoch))
                    .map(epoch -> new Rebuild(this, saleId, Long.parseLong(epoch)));
        }
    }

    private record Addition(long epoch, List<Ticket> tickets, List<Integer> serials) {}

    private record Opening(long epoch, SaleFields fields, int total, long quietMillis) {}

    private final Scripts scripts;
    private final long saleId;
    private final long epoch;
    private final BitSet serialsHeld = new BitSet();

    private Rebuild(Scripts scripts, long saleId, long epoch) {
        this.scripts = scripts;
        this.saleId = saleId;
        this.epoch = epoch;
    }

    public long epoch() {
        return epoch;
    }

    /** Give the tickets in the order of their ids. False if a newer attempt has replaced this one. */
    public boolean addTickets(List<Ticket> tickets) {
        for (Ticket ticket : tickets) {
            if (ticket.status() == TicketStatus.ORDERED) {
                requireNonNullElse(ticket.serials(), List.<Integer>of()).forEach(serialsHeld::set);
            }
        }
        return add(tickets, List.of());
    }

    /** After the tickets: lists the serials that none of them holds, if the sale numbers its units. */
    public boolean addSerials(Sale sale) {
        return sale.stockMode() != StockMode.TOKENS
                || IntStream.rangeClosed(1, sale.total())
                        .filter(serial -> !serialsHeld.get(serial))
                        .boxed()
                        .gather(Gatherers.windowFixed(LiveSales.SERIALS_PER_STEP))
                        .allMatch(serials -> add(List.of(), serials));
    }

    /** After the tickets: gives each buyer in the line their waiting ticket again. */
    public boolean restoreLine(Sale sale) {
        Optional<String> cursor = Optional.of("0");
        do {
            cursor = scripts.restoreLine.run(
                    saleId, Map.of("epoch", epoch, "limit", sale.limitPerBuyer(), "cursor", cursor.get()));
        } while (cursor.isPresent() && !cursor.get().equals("0"));
        return cursor.isPresent();
    }

    /** Opens the sale after {@code quiet}. */
    public boolean finish(Sale sale, Duration quiet) {
        var opening = new Opening(epoch, SaleFields.of(sale), sale.total(), quiet.toMillis());
        return scripts.finish.run(saleId, opening).isPresent();
    }

    private boolean add(List<Ticket> tickets, List<Integer> serials) {
        return scripts.add.run(saleId, new Addition(epoch, tickets, serials)).isPresent();
    }
}
