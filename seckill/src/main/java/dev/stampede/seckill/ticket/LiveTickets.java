package dev.stampede.seckill.ticket;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import com.google.common.base.Suppliers;
import dev.stampede.chassis.Page;
import dev.stampede.chassis.Paging;
import dev.stampede.common.api.Json;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.redis.LuaScript;
import dev.stampede.common.redis.Masters;
import dev.stampede.contracts.purchase.Ticket;
import dev.stampede.contracts.purchase.TicketStatus;
import dev.stampede.contracts.stream.Partitions;
import dev.stampede.seckill.rebuild.Slots;
import dev.stampede.seckill.sale.SaleMapper;
import dev.stampede.seckill.stock.SaleKeys;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/**
 * Finds a buyer's waiting and live tickets in all sales. It asks each sale, with {@code ticket/holding.lua}, because an
 * index by buyer would cost every purchase a write.
 */
@Component
class LiveTickets {
    private static final int MAX_SALES = 50;
    private static final int MAX_TICKETS_IN_A_SALE = 200;
    private static final Duration KEPT_AFTER_THE_END = Duration.ofHours(1);
    private static final Set<TicketStatus> LIVE =
            Set.of(TicketStatus.WAITING, TicketStatus.RESERVED, TicketStatus.ORDERED);
    private static final LuaScript<String> HOLDING = LuaScript.of("ticket/holding.lua");

    private final OutageLog outages = new OutageLog(LiveTickets.class);
    private final Masters redis;
    private final Slots slots;
    private final Tickets tickets;
    private final Supplier<List<Long>> recentSaleIds;

    LiveTickets(Masters redis, Slots slots, Tickets tickets, SaleMapper sales) {
        this.redis = redis;
        this.slots = slots;
        this.tickets = tickets;
        recentSaleIds = Suppliers.memoizeWithExpiration(() -> readRecentSaleIds(sales), Duration.ofSeconds(5));
    }

    private List<Long> readRecentSaleIds(SaleMapper sales) {
        try {
            return sales.idsEndingAfter(Instant.now().minus(KEPT_AFTER_THE_END));
        } catch (DataAccessException e) {
            outages.warn("Listing no tickets of ended sales", e);
            return List.of();
        }
    }

    /** Newest first. */
    Page<Ticket> page(long buyerId, Paging paging) {
        String before = paging.beforeTimeId();
        List<Ticket> found = salesHeldBy(buyerId).stream()
                .flatMap(saleId -> tickets.of(saleId, List.of(buyerId), null, MAX_TICKETS_IN_A_SALE).stream())
                .flatMap(pages -> pages.getFirst().items().stream())
                .filter(ticket -> LIVE.contains(ticket.status()) && ticket.id().compareTo(before) < 0)
                .sorted(Comparator.comparing(Ticket::id).reversed())
                .toList();
        return Page.of(found, paging.size(), Ticket::id);
    }

    private List<Long> salesHeldBy(long buyerId) {
        // The timetable has a sale from the moment it is made. MySQL adds those that have just ended.
        var keysByPartition = Stream.concat(slots.saleIds().stream(), recentSaleIds.get().stream())
                .distinct()
                .collect(groupingBy(Partitions::of, mapping(id -> new SaleKeys(id).buyers(), toList())));
        return keysByPartition.values().stream()
                .map(keys -> redis.using(
                        keys.getFirst(), master -> requireNonNull(master.run(HOLDING, keys, Long.toString(buyerId)))))
                .flatMap(json -> Json.readList(json, Long.class).stream())
                .sorted(Comparator.reverseOrder())
                .limit(MAX_SALES)
                .toList();
    }
}
