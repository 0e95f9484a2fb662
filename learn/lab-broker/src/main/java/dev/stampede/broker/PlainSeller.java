package dev.stampede.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.lettuce.core.api.sync.RedisCommands;
import java.util.function.Consumer;
import org.apache.rocketmq.client.exception.MQClientException;
import org.apache.rocketmq.client.producer.DefaultMQProducer;
import org.apache.rocketmq.common.message.Message;

/** Two writes to two servers. A crash between them takes a unit for which no order ever comes. */
final class PlainSeller implements Seller {
    private static final String TOPIC = "plain";

    private final DefaultMQProducer producer = new DefaultMQProducer(TOPIC);
    private final RedisCommands<String, String> redis;

    PlainSeller(RedisCommands<String, String> redis, String nameServer) throws MQClientException {
        this.redis = redis;
        Topics.start(producer, nameServer);
    }

    @Override
    public void sell(String buyer, Runnable afterTaking) throws Exception {
        if (redis.decr("plain:stock") >= 0) {
            afterTaking.run();
            producer.send(new Message(TOPIC, buyer.getBytes(UTF_8)));
        }
    }

    @Override
    public void consume(Consumer<String> store) throws MQClientException {
        Topics.consume(TOPIC, producer.getNamesrvAddr(), store);
    }
}
