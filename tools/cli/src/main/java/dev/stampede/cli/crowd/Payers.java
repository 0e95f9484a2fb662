package dev.stampede.cli.load;

import dev.stampede.cli.crowd.Buyer;
import dev.stampede.cli.crowd.Purchase;
import dev.stampede.cli.http.Http;
import dev.stampede.cli.shop.Payment;
import dev.stampede.cli.shop.Phone;
import dev.stampede.cli.terminal.Terminal;
import java.net.URI;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** Has the planned share of winners pay while the crowd still buys, since a slow crowd outlasts the first orders. */
final class Payers implements AutoCloseable {
    private static final int AT_ONCE = 16;

    private final PayPlan plan;
    private final Terminal terminal;
    private final Http http;
    private final Phone phone;
    // First come, first served, so the order nearest its deadline is paid next.
    private final ExecutorService queue =
            Executors.newFixedThreadPool(AT_ONCE, Thread.ofVirtual().factory());
    private final Map<String, CompletableFuture<Payment>> started = new LinkedHashMap<>();
    private final AtomicInteger failuresInARow = new AtomicInteger();
    private int winners;

    Payers(URI url, PayPlan plan, Terminal terminal) {
        this.plan = plan;
        this.terminal = terminal;
        this.http = new Http(url, AT_ONCE);
        this.phone = new Phone(http, terminal);
    }

    /** Takes one purchase at a time, and returns at once so as not to hold up the crowd. */
    void record(Purchase purchase) {
        if (!purchase.isAccepted()) {
            return;
        }
        winners++;
        if (plan.pays(winners)) {
            String orderId = purchase.ticketId();
            Buyer buyer = purchase.buyer();
            started.put(orderId, CompletableFuture.supplyAsync(() -> pay(orderId, buyer), queue));
        }
    }

    /** Waits for every payer. The keys are order ids. */
    Map<String, Payment> finish() {
        Map<String, Payment> payments = new HashMap<>();
        started.forEach((orderId, payment) -> {
            payments.put(orderId, payment.join());
            terminal.progress("payments", payments.size(), started.size());
        });
        return payments;
    }

    private Payment pay(String orderId, Buyer buyer) {
        // A failure can take all of a request's attempts, so the rest would take hours to say the same.
        if (failuresInARow.get() >= AT_ONCE) {
            return new Payment.Failed("not tried, after " + AT_ONCE + " failures in a row");
        }
        Payment payment = phone.pay(orderId, buyer.token());
        failuresInARow.updateAndGet(count -> payment instanceof Payment.Failed ? count + 1 : 0);
        return payment;
    }

    @Override
    public void close() {
        queue.shutdownNow();
        http.close();
    }
}
