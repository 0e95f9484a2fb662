package dev.stampede.order.webhook;

import java.time.Instant;
import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The tables {@code webhooks} and {@code webhook_messages}. */
@Mapper
interface WebhookMapper {

    /** {@code pending} counts the messages that are not delivered yet, and {@code failing} those of them that have been tried. */
    record Endpoint(long id, String url, Instant createdAt, long pending, long failing) {}

    record Message(long webhookId, String id, String body, int attempts, String url, String secret) {}

    /** {@code nextAttemptAt} is null once the shop has given up. */
    record WebhookFailure(
            String id,
            String type,
            String orderId,
            int attempts,
            String problem,
            @Nullable Instant nextAttemptAt) {}

    @Insert("INSERT INTO webhooks (url, secret) VALUES (#{url}, #{secret})")
    void create(String url, String secret);

    @Select("SELECT id FROM webhooks WHERE secret = #{secret}")
    long idOf(String secret);

    @Select("SELECT id FROM webhooks")
    List<Long> ids();

    @Select("""
            SELECT w.id, url, w.created_at, COUNT(m.id) AS pending, COUNT(problem) AS failing
            FROM webhooks w LEFT JOIN webhook_messages m ON webhook_id = w.id GROUP BY w.id ORDER BY w.id""")
    List<Endpoint> endpoints();

    @Delete("DELETE FROM webhooks WHERE id = #{id}")
    void delete(long id);

    /** IGNORE, because a webhook that is deleted at this moment must not fail a payment. */
    @Insert("""
            INSERT IGNORE INTO webhook_messages (webhook_id, id, type, order_id, body, due_at)
            SELECT w.id, #{id}, #{type}, #{orderId}, #{body}, NOW(3) FROM webhooks w""")
    void addToAll(String id, String type, String orderId, String body);

    @Select(
            "SELECT id FROM webhooks w WHERE EXISTS (SELECT 1 FROM webhook_messages WHERE webhook_id = w.id AND due_at <= NOW(3))")
    List<Long> idsWithDueMessages();

    @Select("""
            SELECT webhook_id, m.id, body, attempts, url, secret FROM webhook_messages m JOIN webhooks w ON w.id = webhook_id
            WHERE webhook_id = #{webhookId} AND due_at <= NOW(3) ORDER BY due_at LIMIT #{count}""")
    List<Message> due(long webhookId, int count);

    /** False if another instance has taken the message. If this one dies, it is due again when the lease ends. */
    @Update("""
            UPDATE webhook_messages SET due_at = NOW(3) + INTERVAL #{seconds} SECOND
            WHERE webhook_id = #{message.webhookId} AND id = #{message.id} AND due_at <= NOW(3)""")
    boolean lease(Message message, long seconds);

    @Delete("DELETE FROM webhook_messages WHERE webhook_id = #{webhookId} AND id = #{id}")
    void markDelivered(Message message);

    /** With null for {@code seconds}, the shop gives up. */
    @Update("""
            UPDATE webhook_messages
            SET attempts = attempts + 1, problem = LEFT(#{problem}, 500), due_at = NOW(3) + INTERVAL #{seconds} SECOND
            WHERE webhook_id = #{message.webhookId} AND id = #{message.id}""")
    void markFailed(Message message, String problem, @Nullable Long seconds);

    @Select("""
            SELECT id, type, order_id, attempts, problem, due_at AS next_attempt_at FROM webhook_messages
            WHERE webhook_id = #{webhookId} AND problem IS NOT NULL AND id < #{before} ORDER BY id DESC LIMIT #{count}""")
    List<WebhookFailure> failures(long webhookId, String before, int count);

    @Update("UPDATE webhook_messages SET due_at = NOW(3) WHERE webhook_id = #{webhookId} AND problem IS NOT NULL")
    void retryNow(long webhookId);

    @Delete("DELETE FROM webhook_messages WHERE due_at IS NULL AND created_at < NOW(3) - INTERVAL 30 DAY")
    void deleteOldFailures();

    @Delete("""
            DELETE FROM webhook_messages
            WHERE order_id = #{orderId} AND type = #{type}""")
    void deleteOutdated(String orderId, String type);
}
