package dev.stampede.order.webhook;

import dev.stampede.common.calls.IdlePause;
import dev.stampede.common.calls.OutageLog;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Gatherers;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Delivers each message at least once. Every webhook has a thread of its own, so a slow receiver holds up no other. */
@Component
class WebhookSender {

    /** The pause after each failed attempt: about two days in all. After the last, only the admin can have it sent again. */
    private static final List<Long> PAUSE_SECONDS =
            List.of(2L, 10L, 60L, 300L, 1800L, 7200L, 18_000L, 36_000L, 86_400L);

    private static final int AT_ONCE = 8;
    private static final long LEASE_SECONDS = WebhookClient.TIMEOUT.toSeconds() + 5;

    private final OutageLog outages = new OutageLog(WebhookSender.class);
    private final IdlePause idle = new IdlePause();
    private final Set<Long> beingServed = ConcurrentHashMap.newKeySet();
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
    }

    private void serve(long webhookId) {
        try {
            for (var due = webhooks.due(webhookId, AT_ONCE); !due.isEmpty(); due = webhooks.due(webhookId, AT_ONCE)) {
                var _ = due.stream()
                        .filter(message -> webhooks.lease(message, LEASE_SECONDS))
                        .gather(Gatherers.mapConcurrent(AT_ONCE, this::deliver))
                        .toList();
            }
        } catch (RuntimeException e) {
            outages.warn("Messages for webhook " + webhookId + " wait", e);
        } finally {
            beingServed.remove(webhookId);
        }
    }

    private boolean deliver(WebhookMapper.Message message) {
        Optional<String> problem = client.send(message.url(), message.secret(), "msg_" + message.id(), message.body());
        Long pause = message.attempts() < PAUSE_SECONDS.size() ? PAUSE_SECONDS.get(message.attempts()) : null;
        problem.ifPresentOrElse(
                text -> webhooks.markFailed(message, text, pause), () -> webhooks.markDelivered(message));
        return problem.isEmpty();
    }
}
