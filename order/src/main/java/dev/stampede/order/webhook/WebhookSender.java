package dev.stampede.order.webhook;

import dev.stampede.common.calls.IdlePause;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.contracts.error.ApiError;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Delivers each message at least once. Every webhook has a few threads of its own, and every message takes one of them.
 * So a slow receiver holds up no other, and neither does a slow message.
 */
@Component
class WebhookSender {

    /** The pause after each failed attempt: about two days in all. After the last, only the admin can have it sent again. */
    private static final List<Long> PAUSE_SECONDS =
            List.of(2L, 10L, 60L, 300L, 1800L, 7200L, 18_000L, 36_000L, 86_400L);

    private static final int AT_ONCE = 8;
    private static final int IDS_PER_READ = 200;
    private static final long LEASE_SECONDS = WebhookClient.TIMEOUT.toSeconds() + 5;

    private final OutageLog outages = new OutageLog(WebhookSender.class);
    private final IdlePause idle = new IdlePause();
    private final Set<Long> beingServed = ConcurrentHashMap.newKeySet();
    private final Map<Long, Semaphore> permitsByWebhook = new ConcurrentHashMap<>();
    private final WebhookMapper webhooks;
    private final WebhookClient client;

    WebhookSender(WebhookMapper webhooks, WebhookClient client) {
        this.webhooks = webhooks;
        this.client = client;
    }

    void expectMessages() {
        idle.markBusy();
    }

    @Scheduled(fixedDelay = 500, timeUnit = TimeUnit.MILLISECONDS)
    void poll() {
        idle.pauseIfIdle(Duration.ofSeconds(1));
        for (long webhookId : webhooks.idsWithDueMessages()) {
            if (beingServed.add(webhookId)) {
                Thread.startVirtualThread(() -> serve(webhookId));
            }
        }
    }

    @Scheduled(fixedDelay = 1, initialDelay = 1, timeUnit = TimeUnit.HOURS)
    void purge() {
        webhooks.deleteOldFailures();
        permitsByWebhook.keySet().retainAll(webhooks.ids());
    }

    private void serve(long webhookId) {
        Semaphore permits = permitsByWebhook.computeIfAbsent(webhookId, _ -> new Semaphore(AT_ONCE));
        try {
            List<String> due;
            do {
                due = webhooks.dueMessageIds(webhookId, IDS_PER_READ);
                for (String messageId : due) {
                    permits.acquireUninterruptibly();
                    Thread.startVirtualThread(() -> {
                        try {
                            leaseAndDeliver(webhookId, messageId);
                        } finally {
                            permits.release();
                        }
                    });
                }
            } while (due.size() == IDS_PER_READ && webhooks.idsWithDueMessages().contains(webhookId));
        } catch (RuntimeException e) {
            outages.warn("Messages for webhook " + webhookId + " wait", e);
        } finally {
            beingServed.remove(webhookId);
        }
    }

    void leaseAndDeliver(long webhookId, String messageId) {
        try {
            if (webhooks.lease(webhookId, messageId, LEASE_SECONDS)) {
                webhooks.message(webhookId, messageId).ifPresent(this::deliver);
            }
        } catch (RuntimeException e) {
            outages.warn("Message " + messageId + " for webhook " + webhookId + " waits", e);
        }
    }

    private void deliver(WebhookMapper.Message message) {
        if (message.outdated()) {
            webhooks.deleteMessage(message);
            return;
        }
        switch (client.send(message.url(), message.secret(), "msg_" + message.id(), message.body())) {
            case Attempt.Delivered _ -> {
                webhooks.deleteMessage(message);
                expectMessages(); // The order's next message may have waited for this one.
            }
            case Attempt.Failed(ApiError problem, Duration retryAfter) ->
                webhooks.markFailed(message, problem, pauseSeconds(message.attempts(), retryAfter));
            case Attempt.Unusable(ApiError reason) -> {
                webhooks.disable(message.webhookId(), message.url(), reason);
                webhooks.markFailed(message, reason, 0L); // It is due as soon as the webhook is on again.
            }
        }
    }

    /** Null after the last attempt. */
    private static @Nullable Long pauseSeconds(int earlierAttempts, Duration retryAfter) {
        if (earlierAttempts >= PAUSE_SECONDS.size()) {
            return null;
        }
        return Math.max(PAUSE_SECONDS.get(earlierAttempts), retryAfter.toSeconds());
    }
}
