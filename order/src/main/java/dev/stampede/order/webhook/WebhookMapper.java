package dev.stampede.order.webhook;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.stampede.contracts.error.ApiError;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The tables {@code webhooks} and {@code webhook_messages}. */
@Mapper
interface WebhookMapper {

    /**
     * An SQL condition on the message {@code m}: it may be sent now. It must be the first of its order that waits for its
     * webhook, which keeps an order's events in order. After a restore it waits for the provider's word.
     */
    String IS_DUE = """
            m.due_at <= NOW(3) AND m.claimed_until <= NOW(3)
            AND NOT EXISTS (SELECT 1 FROM webhook_messages earlier WHERE earlier.order_id = m.order_id
                AND earlier.webhook_id = m.webhook_id AND earlier.sequence_number < m.sequence_number)
            AND NOT EXISTS (SELECT 1 FROM payments WHERE payments.order_id = m.order_id AND needs_check)
            """;

    /** {@code pending} counts the messages that are not delivered yet, and {@code failing} those of them that have been tried. */
    record Endpoint(
            long id,
            String url,
            Instant createdAt,
            @Nullable ApiError disabledReason,
            long pending,
            long failing) {}

    record CreatedWebhook(String id, String url, String secret) {}

    /** {@code outdated}: its order is older than a restore and is refunded, which the receiver may have heard already. */
    record Message(long webhookId, String id, String body, int attempts, String url, String secret, boolean outdated) {}

    record Waiting(long webhookId, String id, String type, boolean givenUp) {}

    /** {@code nextAttemptAt} is null once the shop has given up. */
    record WebhookFailure(
            String id,
            String type,
            String orderId,
            int attempts,
            ApiError error,
            @Nullable Instant nextAttemptAt) {

        /** The same in English. */
        @JsonProperty
        String problem() {
            return error.detail();
        }
    }

    @Insert("INSERT INTO webhooks (url, secret) VALUES (#{url}, #{secret})")
    void create(String url, String secret);

    @Select("SELECT id FROM webhooks WHERE secret = #{secret}")
    long idOf(String secret);

    @Select("SELECT id, url, secret FROM webhooks WHERE id = #{id}")
    Optional<CreatedWebhook> withSecret(long id);

    @Select("SELECT id FROM webhooks")
    List<Long> ids();

    @Select("""
            SELECT w.id, url, w.created_at, disabled_reason, COUNT(m.id) AS pending, COUNT(problem) AS failing
            FROM webhooks w LEFT JOIN webhook_messages m ON webhook_id = w.id GROUP BY w.id ORDER BY w.id""")
    List<Endpoint> endpoints();

    @Update("UPDATE webhooks SET url = #{url} WHERE id = #{id}")
    void setUrl(long id, String url);

    /** Does nothing if the admin has changed the URL meanwhile. */
    @Update("UPDATE webhooks SET disabled_reason = #{reason} WHERE id = #{id} AND url = #{url}")
    void disable(long id, String url, ApiError reason);

    @Update("UPDATE webhooks SET disabled_reason = NULL WHERE id = #{id}")
    void enable(long id);

    @Delete("DELETE FROM webhooks WHERE id = #{id}")
    void delete(long id);

    /** IGNORE, because a webhook that is deleted at this moment must not fail a payment. */
    @Insert("""
            INSERT IGNORE INTO webhook_messages (webhook_id, id, type, order_id, body, due_at)
            SELECT w.id, #{id}, #{type}, #{orderId}, #{body}, NOW(3) FROM webhooks w""")
    void addToAll(String id, String type, String orderId, String body);

    /** None while a restore is on hold. */
    @Select("""
            SELECT id FROM webhooks w
            WHERE disabled_reason IS NULL AND NOT EXISTS (SELECT 1 FROM restores WHERE on_hold)
                AND EXISTS (SELECT 1 FROM webhook_messages WHERE webhook_id = w.id AND due_at <= NOW(3))""")
    List<Long> idsWithDueMessages();

    @Select("SELECT id FROM webhook_messages m WHERE webhook_id = #{webhookId} AND " + IS_DUE
            + " ORDER BY due_at LIMIT #{count}")
    List<String> dueMessageIds(long webhookId, int count);

    /**
     * False if another instance has taken the message, or the webhook has been disabled. If this instance dies, the
     * message is due again when the claim ends.
     */
    @Update("""
            UPDATE webhook_messages SET claimed_until = NOW(3) + INTERVAL #{seconds} SECOND
            WHERE webhook_id = #{webhookId} AND id = #{id} AND due_at <= NOW(3) AND claimed_until <= NOW(3)
                AND EXISTS (SELECT 1 FROM webhooks w WHERE w.id = #{webhookId} AND disabled_reason IS NULL)""")
    boolean claim(long webhookId, String id, long seconds);

    @Select("""
            SELECT webhook_id, m.id, body, attempts, url, secret,
                type IN ('order.paid', 'order.address_changed') AND EXISTS (
                    SELECT 1 FROM orders o JOIN restores ON o.created_at < restored_at
                    WHERE o.id = m.order_id AND o.status IN ('REFUNDING', 'REFUNDED')) AS outdated
            FROM webhook_messages m JOIN webhooks w ON w.id = webhook_id
            WHERE webhook_id = #{webhookId} AND m.id = #{id}""")
    Optional<Message> message(long webhookId, String id);

    @Delete("DELETE FROM webhook_messages WHERE webhook_id = #{webhookId} AND id = #{id}")
    void deleteMessage(Message message);

    /** Also ends the claim. With null for {@code seconds}, the shop gives up. */
    @Update("""
            UPDATE webhook_messages
            SET attempts = attempts + 1, problem = #{problem}, due_at = NOW(3) + INTERVAL #{seconds} SECOND,
                claimed_until = NOW(3)
            WHERE webhook_id = #{message.webhookId} AND id = #{message.id}""")
    void markFailed(Message message, ApiError problem, @Nullable Long seconds);

    @Select("""
            SELECT id, type, order_id, attempts, problem AS error, due_at AS next_attempt_at FROM webhook_messages
            WHERE webhook_id = #{webhookId} AND problem IS NOT NULL AND id < #{before} ORDER BY id DESC LIMIT #{count}""")
    List<WebhookFailure> failures(long webhookId, String before, int count);

    /** It leaves claims alone, so a message that is on its way is not sent twice at once. */
    @Update("UPDATE webhook_messages SET due_at = NOW(3) WHERE webhook_id = #{webhookId} AND problem IS NOT NULL")
    void retryNow(long webhookId);

    /** A disabled webhook keeps its messages. */
    @Delete("""
            DELETE FROM webhook_messages WHERE due_at IS NULL AND created_at < NOW(3) - INTERVAL 30 DAY
                AND webhook_id IN (SELECT id FROM webhooks WHERE disabled_reason IS NULL)""")
    void deleteOldFailures();

    @Select("SELECT webhook_id, id, type, due_at IS NULL AS given_up FROM webhook_messages WHERE order_id = #{orderId}")
    List<Waiting> waitingOf(String orderId);

    /** A message that is on its way stays, or the next one could overtake it. */
    @Delete("DELETE FROM webhook_messages WHERE webhook_id = #{webhookId} AND id = #{id} AND claimed_until <= NOW(3)")
    void deleteUnlessClaimed(Waiting message);

    @Update("UPDATE webhook_messages SET due_at = NOW(3) WHERE webhook_id = #{webhookId} AND id = #{id}")
    void retry(Waiting message);
}
