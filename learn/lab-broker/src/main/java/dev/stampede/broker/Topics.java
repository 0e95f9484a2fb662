package dev.stampede.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.function.Consumer;
import org.apache.rocketmq.client.consumer.DefaultMQPushConsumer;
import org.apache.rocketmq.client.consumer.listener.ConsumeOrderlyStatus;
import org.apache.rocketmq.client.consumer.listener.MessageListenerOrderly;
import org.apache.rocketmq.client.exception.MQClientException;
import org.apache.rocketmq.client.producer.DefaultMQProducer;
import org.apache.rocketmq.common.consumer.ConsumeFromWhere;

/** Connects to RocketMQ. A topic has one queue, so its messages arrive in their order. */
final class Topics {

    private Topics() {}

    static void start(DefaultMQProducer producer, String nameServer) throws MQClientException {
        producer.setNamesrvAddr(nameServer);
        producer.setDefaultTopicQueueNums(1);
        producer.setSendMsgTimeout(20_000);
        // By its heartbeat the broker knows whom it can ask about a half message.
        producer.setHeartbeatBrokerInterval(500);
        producer.start();
    }

    static void consume(String topic, String nameServer, Consumer<String> store) throws MQClientException {
        var consumer = new DefaultMQPushConsumer(topic + "-orders");
        consumer.setNamesrvAddr(nameServer);
        consumer.setConsumeFromWhere(ConsumeFromWhere.CONSUME_FROM_FIRST_OFFSET);
        consumer.subscribe(topic, "*");
        consumer.registerMessageListener((MessageListenerOrderly) (messages, _) -> {
            messages.forEach(message -> store.accept(new String(message.getBody(), UTF_8)));
            return ConsumeOrderlyStatus.SUCCESS;
        });
        consumer.start();
    }
}
