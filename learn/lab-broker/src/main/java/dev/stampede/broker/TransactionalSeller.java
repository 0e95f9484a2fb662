package dev.stampede.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.sync.RedisCommands;
import java.util.function.Consumer;
import org.apache.rocketmq.client.exception.MQClientException;
import org.apache.rocketmq.client.producer.LocalTransactionState;
import org.apache.rocketmq.client.producer.TransactionListener;
import org.apache.rocketmq.client.producer.TransactionMQProducer;
import org.apache.rocketmq.common.message.Message;
import org.apache.rocketmq.common.message.MessageExt;

/**
 * RocketMQ's own remedy. A half message goes first, which no consumer sees. Then the unit is taken, and the message is
 * committed. If no commit comes, the broker asks any seller of the group what happened.
 */
final class TransactionalSeller implements Seller, TransactionListener {
    private static final String TOPIC = "transactional";

    /** The first call for a buyer decides, and later ones get the same answer. ARGV: the buyer, and whether to take a unit. */
    private static final String DECIDE_ONCE = """
            if redis.call('HEXISTS', KEYS[2], ARGV[1]) == 0 then
              local sold = ARGV[2] == 'true' and tonumber(redis.call('GET', KEYS[1])) > 0
              if sold then redis.call('DECR', KEYS[1]) end
              redis.call('HSET', KEYS[2], ARGV[1], tostring(sold))
            end
            return redis.call('HGET', KEYS[2], ARGV[1]) == 'true'""";

    private final TransactionMQProducer producer = new TransactionMQProducer(TOPIC);
    private final RedisCommands<String, String> redis;

    TransactionalSeller(RedisCommands<String, String> redis, String nameServer) throws MQClientException {
        this.redis = redis;
        producer.setTransactionListener(this);
        Topics.start(producer, nameServer);
    }

    @Override
    public void sell(String buyer, Runnable afterTaking) throws MQClientException {
        producer.sendMessageInTransaction(new Message(TOPIC, buyer.getBytes(UTF_8)), afterTaking);
    }

    @Override
    public LocalTransactionState executeLocalTransaction(Message half, Object afterTaking) {
        LocalTransactionState state = decideOnce(half, /* take= */ true);
        ((Runnable) afterTaking).run();
        return state;
    }

    /** A "no" is recorded too, so that a seller who was only slow cannot take the unit after the rollback. */
    @Override
    public LocalTransactionState checkLocalTransaction(MessageExt half) {
        redis.incr("transactional:checks");
        return decideOnce(half, /* take= */ false);
    }

    @Override
    public void consume(Consumer<String> store) throws MQClientException {
        Topics.consume(TOPIC, producer.getNamesrvAddr(), store);
    }

    private LocalTransactionState decideOnce(Message half, boolean take) {
        String[] keys = {"transactional:stock", "transactional:decisions"};
        boolean sold = redis.eval(
                DECIDE_ONCE, ScriptOutputType.BOOLEAN, keys, new String(half.getBody(), UTF_8), Boolean.toString(take));
        return sold ? LocalTransactionState.COMMIT_MESSAGE : LocalTransactionState.ROLLBACK_MESSAGE;
    }
}
