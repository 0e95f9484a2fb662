package dev.stampede.seckill.line;

import com.google.common.collect.Iterables;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.calls.ServiceClients;
import dev.stampede.common.calls.Timeouts;
import dev.stampede.contracts.auth.AccountsApi;
import dev.stampede.contracts.auth.BlockList;
import dev.stampede.seckill.rebuild.Slots;
import dev.stampede.seckill.stock.LiveSale;
import dev.stampede.seckill.stock.LiveSales;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Reads auth's list of blocked accounts, and ends their places in all lines. It works from the whole list, at the start and
 * after each change. So there is no message to lose, and what a crash leaves undone is done after the restart.
 */
@Component
class BlockListJob {
    /** Keeps one run of a script to a few milliseconds. */
    private static final int ACCOUNTS_PER_STEP = 500;

    private final OutageLog outages = new OutageLog(BlockListJob.class);
    private final AccountsApi auth;
    private final BlockedAccounts blocked;
    private final Slots slots;
    private final LiveSales live;
    private final Lines lines;

    /** How long after a change a join can still arrive: another instance reads the list later, and then the join times out. */
    private final Duration timeForLateJoins;

    private Instant lateJoinsUntil = Instant.EPOCH;
    private boolean done = true;

    BlockListJob(
            ServiceClients clients,
            Timeouts timeouts,
            BlockedAccounts blocked,
            Slots slots,
            LiveSales live,
            Lines lines) {
        this.auth = clients.create(AccountsApi.class);
        this.blocked = blocked;
        this.slots = slots;
        this.live = live;
        this.lines = lines;
        this.timeForLateJoins = BlockList.READ_EVERY.plus(timeouts.request());
    }

    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    synchronized void run() {
        readList();
        if (!done) {
            boolean noJoinCanFollow = Instant.now().isAfter(lateJoinsUntil);
            done = endPlacesOf(blocked.list().accountIds()) && noJoinCanFollow;
        }
    }

    private void readList() {
        try {
            BlockList changed = auth.blockList(blocked.list().version());
            if (changed != null) {
                // The list also changes with each new password, which ends no place.
                if (!blocked.list().accountIds().containsAll(changed.accountIds())) {
                    lateJoinsUntil = Instant.now().plus(timeForLateJoins);
                    done = false;
                }
                blocked.replace(changed);
            }
        } catch (RuntimeException e) {
            outages.warn("Auth does not say which accounts are blocked", e);
        }
    }

    /** False if a sale was not loaded, so that its line is still to do. */
    private boolean endPlacesOf(Set<Long> accountIds) {
        List<Long> saleIds = slots.saleIds();
        Map<Long, LiveSale> loaded = live.findAll(saleIds);
        boolean complete = loaded.size() == saleIds.size();
        for (LiveSale sale : loaded.values()) {
            if (sale.waiting() > 0) {
                for (List<Long> some : Iterables.partition(accountIds, ACCOUNTS_PER_STEP)) {
                    complete &= lines.endPlaces(sale.row().id(), some);
                }
            }
        }
        return complete;
    }
}
