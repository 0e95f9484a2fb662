package dev.stampede.gateway.block;

import static java.util.Objects.requireNonNullElse;

import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.calls.ServiceClients;
import dev.stampede.contracts.auth.AccountsApi;
import dev.stampede.contracts.auth.BlockList;
import dev.stampede.contracts.error.ApiError;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.gateway.request.Callers;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.stereotype.Component;

/**
 * This gateway's copy of auth's list. While auth is down the last copy holds, and a gateway that starts then takes the one
 * in Redis. With no list at all it cannot tell who is blocked, so it refuses everybody (it fails closed).
 */
@Component
class BlockedAccounts implements SmartInitializingSingleton {
    private static final Duration RETRY_WITHOUT_LIST = Duration.ofMillis(100);
    private static final Optional<ApiError> BLOCKED = Optional.of(ErrorCode.BLOCKED.with());
    private static final Optional<ApiError> NO_LIST = Optional.of(ErrorCode.SERVICE_NOT_ANSWERING.with("auth"));

    private final OutageLog outages = new OutageLog(BlockedAccounts.class);

    /** A thread of its own, so that a job which waits for another service cannot hold it up. */
    private final ScheduledExecutorService reader = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("block-list").daemon().factory());

    private final CompletableFuture<Boolean> firstRead = new CompletableFuture<>();
    private final AccountsApi auth;
    private final SavedBlockList saved;
    private final Callers callers;
    private volatile BlockList list = BlockList.UNKNOWN;

    BlockedAccounts(ServiceClients clients, SavedBlockList saved, Callers callers) {
        this.callers = callers;
        this.auth = clients.create(AccountsApi.class);
        this.saved = saved;
    }

    /** Empty if the account may buy and make changes. */
    Optional<ApiError> refusalOf(long accountId) {
        BlockList current = list;
        if (!current.known()) {
            return NO_LIST;
        }
        return current.contains(accountId) ? BLOCKED : Optional.empty();
    }

    @PostConstruct
    void start() {
        reader.execute(this::readAndRepeat);
    }

    /** Waits for the first read. The port opens after this, so a restart does not refuse buyers for lack of the list. */
    @Override
    public void afterSingletonsInstantiated() {
        firstRead.join();
    }

    @PreDestroy
    void stop() {
        reader.shutdownNow();
    }

    private void readAndRepeat() {
        try {
            syncWithRedis(readFromAuth());
        } catch (RuntimeException e) {
            outages.warn("Redis's copy of the blocked accounts cannot be read or written", e);
        } finally {
            firstRead.complete(true);
            Duration pause = list.known() ? BlockList.READ_EVERY : RETRY_WITHOUT_LIST;
            var _ = reader.schedule(this::readAndRepeat, pause.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    private void use(BlockList latest) {
        callers.setEndedLogins(latest.endedLogins());
        list = latest;
    }

    /** False if auth does not answer. */
    private boolean readFromAuth() {
        try {
            use(requireNonNullElse(auth.blockList(list.version()), list));
            return true;
        } catch (RuntimeException e) {
            outages.warn("Auth does not say which accounts are blocked", e);
            return false;
        }
    }

    /** Auth's list wins even with a lower version, as after a restore. Without auth, the higher version wins. */
    private void syncWithRedis(boolean authAnswered) {
        long savedVersion = saved.version();
        if (!authAnswered && savedVersion > list.version()) {
            saved.load().ifPresent(this::use);
        } else if (savedVersion != list.version()) {
            saved.save(list);
        }
    }
}
