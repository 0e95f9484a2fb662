package seckill;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Orders on their way to MySQL. They are in this process's memory, so they die with it. */
@Component
class OrderQueue {

    /** Without a bound, a MySQL that stays away would fill the heap. */
    private static final int CAPACITY = 1_000_000;

    private final BlockingQueue<Order> waiting = new LinkedBlockingQueue<>(CAPACITY);
    private final OrderMapper orders;

    OrderQueue(OrderMapper orders) {
        this.orders = orders;
    }

    /** Throws if the queue is full. */
    void add(Order order) {
        waiting.add(order);
    }

    /** The worker. An order leaves the queue only once it is stored, so after an exception the next run tries it again. */
    @Scheduled(fixedDelay = 50)
    void storeAll() {
        for (Order order = waiting.peek(); order != null; order = waiting.peek()) {
            orders.insertIfAbsent(order);
            waiting.remove();
        }
    }
}
