package dev.stampede.sandbox.callback;

import dev.stampede.sandbox.fault.ActiveFaults;
import dev.stampede.sandbox.fault.Faults;
import dev.stampede.sandbox.protocol.ResourceCipher;
import dev.stampede.sandbox.protocol.WechatJson;
import java.time.Instant;
import java.util.UUID;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Stores a callback in the same transaction as the payment or refund that it reports, so a crash keeps both or neither. */
@Component
public class CallbackOutbox {

    private final CallbackMapper callbacks;
    private final ResourceCipher cipher;
    private final ActiveFaults activeFaults;
    private final CallbackDispatcher dispatcher;

    CallbackOutbox(
            CallbackMapper callbacks, ResourceCipher cipher, ActiveFaults activeFaults, CallbackDispatcher dispatcher) {
        this.callbacks = callbacks;
        this.cipher = cipher;
        this.activeFaults = activeFaults;
        this.dispatcher = dispatcher;
    }

    @Transactional(propagation = Propagation.MANDATORY)
    public void enqueue(Event event, String outTradeNo, String notifyUrl, Object content) {
        Faults faults = activeFaults.get();
        if (activeFaults.dropsCallbacks()) {
            return;
        }
        Instant now = Instant.now();
        String id = UUID.randomUUID().toString();
        var notification = new Notification(
                id,
                WechatJson.time(now),
                event.type,
                "encrypt-resource",
                event.summary,
                cipher.encrypt(event.resourceType, content));
        callbacks.insert(new Callback(
                id, outTradeNo, notifyUrl, WechatJson.write(notification), 1 + faults.duplicateCallbacks(), 0, now));
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCommit() {
                dispatcher.wake();
            }
        });
    }

    public Totals totals(String outTradeNo) {
        return callbacks.totals(outTradeNo);
    }

    /** What a callback can report. */
    public enum Event {
        PAID("TRANSACTION.SUCCESS", "transaction", "支付成功"),
        REFUNDED("REFUND.SUCCESS", "refund", "退款成功"),
        REFUND_CLOSED("REFUND.CLOSED", "refund", "退款关闭"),
        REFUND_ABNORMAL("REFUND.ABNORMAL", "refund", "退款异常");

        private final String type;
        private final String resourceType;
        private final String summary;

        Event(String type, String resourceType, String summary) {
            this.type = type;
            this.resourceType = resourceType;
            this.summary = summary;
        }
    }

    /** How the requests about one trade ended. Every copy and every retry counts. */
    public record Totals(long acknowledged, long failed) {}

    private record Notification(
            String id,
            String createTime,
            String eventType,
            String resourceType,
            String summary,
            ResourceCipher.Resource resource) {}
}
