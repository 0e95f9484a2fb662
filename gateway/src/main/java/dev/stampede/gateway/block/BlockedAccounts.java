package dev.stampede.gateway.block;

import dev.stampede.common.api.Json;
import dev.stampede.common.auth.BlockList;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.gateway.report.ReportClient;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.springframework.stereotype.Component;

/** This gateway's copy of auth's list. While auth is down the last copy holds, and a gateway that starts then has none. */
@Component
class BlockedAccounts {

    private final OutageLog outages = new OutageLog(BlockedAccounts.class);
    private final ScheduledExecutorService reader = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("block-list").daemon().factory());
    private final ReportClient auth;
    private volatile BlockList list = new BlockList(-1, Set.of());

    BlockedAccounts(ReportClient auth) {
        this.auth = auth;
    }

    boolean contains(long accountId) {
        return list.accountIds().contains(accountId);
    }

    /** On a thread of its own, so that a job which waits for another service cannot hold it up. */
    @PostConstruct
    void start() {
        var _ = reader.scheduleWithFixedDelay(this::read, 0, BlockList.READ_EVERY.toMillis(), TimeUnit.MILLISECONDS);
    }

    @PreDestroy
    void stop() {
        reader.shutdownNow();
    }

    private void read() {
        try {
            auth.ask("auth", BlockList.PATH, list.version()).ifPresent(json -> list = Json.read(json, BlockList.class));
        } catch (RuntimeException e) {
            outages.warn("Using the last known list of blocked accounts", e);
        }
    }
}
