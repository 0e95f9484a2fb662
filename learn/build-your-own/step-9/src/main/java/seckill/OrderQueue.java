package seckill;

import java.util.List;
import java.util.Map;
import org.springframework.data.redis.connection.RedisStreamCommands.XDelOptions;
import org.springframework.data.redis.connection.stream.Consumer;
import org.springframework.data.redis.connection.stream.MapRecord;
import org.springframework.data.redis.connection.stream.ReadOffset;
import org.springframework.data.redis.connection.stream.RecordId;
import org.springframework.data.redis.connection.stream.StreamOffset;
import org.springframework.data.redis.connection.stream.StreamReadOptions;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Orders on their way to MySQL, in a Redis stream. The purchase's script adds them. */
@Component
class OrderQueue {

    static final String STREAM = "orders";

    /** The name is the same after a restart, so the new process finds what the old one had taken. */
    private static final Consumer WORKER = Consumer.from("workers", "worker-1");

    private static final int BATCH_SIZE = 500;

    private final StringRedisTemplate redis;
    private final OrderMapper orders;

    OrderQueue(StringRedisTemplate redis, OrderMapper orders) {
        this.redis = redis;
        this.orders = orders;
        if (!redis.hasKey(STREAM) || redis.opsForStream().groups(STREAM).isEmpty()) {
            redis.opsForStream().createGroup(STREAM, ReadOffset.from("0"), WORKER.getGroup());
        }
    }

    boolean isEmpty() {
        return redis.opsForStream().size(STREAM) == 0;
    }

    /** The worker. Offset 0 gives the pending entries: those that it took earlier, and never acknowledged. */
    @Scheduled(fixedDelay = 50)
    void storeAll() {
        storeFrom(ReadOffset.from("0"));
        storeFrom(ReadOffset.lastConsumed());
    }

    /** A batch is whatever has piled up during the last one. So a lone order waits for nobody, and a crowd gets large batches. */
    private void storeFrom(ReadOffset offset) {
        for (var entries = read(offset); !entries.isEmpty(); entries = read(offset)) {
            orders.insertIfAbsent(entries.stream().map(OrderQueue::orderOf).toList());
            // XACK and XDEL, only after the commit. A crash just before this repeats the insert, which does no harm.
            RecordId[] ids = entries.stream().map(MapRecord::getId).toArray(RecordId[]::new);
            redis.opsForStream().acknowledgeAndDelete(STREAM, WORKER.getGroup(), XDelOptions.defaults(), ids);
        }
    }

    @SuppressWarnings("unchecked") // Spring takes the streams as generic varargs.
    private List<MapRecord<String, String, String>> read(ReadOffset offset) {
        return redis.<String, String>opsForStream()
                .read(WORKER, StreamReadOptions.empty().count(BATCH_SIZE), StreamOffset.create(STREAM, offset));
    }

    private static Order orderOf(MapRecord<String, String, String> entry) {
        Map<String, String> fields = entry.getValue();
        return new Order(
                Long.parseLong(fields.get("id")),
                Long.parseLong(fields.get("saleId")),
                Long.parseLong(fields.get("buyer")),
                Order.Status.UNPAID);
    }
}
