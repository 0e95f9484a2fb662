package dev.stampede.order.webhook;

import dev.stampede.chassis.outbox.OutboxRelay;
import dev.stampede.common.calls.IdlePause;
import dev.stampede.contracts.error.ApiError;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/**
 * Delivers each message at least once, on the relay's threads. Each webhook is a receiver and each message a lane, so a
 * slow one holds up no other. Unlike our own services, a receiver gets an order's messages in order and one at a time.
 * That is why they have a table of their own, in which an instance claims a message before it sends it.
 */
@Component
class WebhookSender {

    /** The pause after each failed attempt: about two days in all. After the last, only the admin can have it sent again. */
    private static final List<Long> PAUSE_SECONDS =
            List.of(2L, 10L, 60L, 300L, 1800L, 7200L, 18_000L, 36_000L, 86_400L);

    private static final int IDS_PER_READ = 200;
    private static final long CLAIM_SECONDS = WebhookClient.TIMEOUT.toSeconds() + 5;

    private final IdlePause idle = new IdlePause();
    private final OutboxRelay relay;
    private final WebhookMapper webhooks;
    private final WebhookClient client;

    WebhookSender(OutboxRelay relay, WebhookMapper webhooks, WebhookClient client) {
        this.relay = relay;
        this.webhooks = webhooks;
        this.client = client;
    }

    void expectMessages() {
        idle.markBusy();
    }

    @Scheduled(fixedDelay = 200, timeUnit = TimeUnit.MILLISECONDS)
    void poll() {
        idle.pauseIfIdle(Duration.ofSeconds(1));
        for (long webhookId : webhooks.idsWithDueMessages()) {
            for (String messageId : webhooks.dueMessageIds(webhookId, IDS_PER_READ)) {
                relay.start("webhook " + webhookId, messageId, () -> claimAndDeliver(webhookId, messageId));
            }
        }
    }

    @Scheduled(fixedDelay = 1, initialDelay = 1, timeUnit = TimeUnit.HOURS)
    void purge() {
        webhooks.deleteOldFailures();
    }

    void claimAndDeliver(long webhookId, String messageId) {
        if (webhooks.claim(webhookId, messageId, CLAIM_SECONDS)) {
            webhooks.message(webhookId, messageId).ifPresent(this::deliver);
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
