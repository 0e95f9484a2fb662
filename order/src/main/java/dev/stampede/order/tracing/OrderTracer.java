package dev.stampede.order.tracing;

import dev.stampede.common.tracing.SpanRecorder;
import dev.stampede.common.tracing.TracingSettings;
import dev.stampede.contracts.tracing.Sampling;
import dev.stampede.contracts.tracing.Step;
import dev.stampede.order.intake.TicketBatch;
import dev.stampede.order.intake.TicketsStored;
import dev.stampede.order.orders.OrderEvent;
import java.time.Instant;
import java.util.Map;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.stereotype.Component;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;
import org.springframework.transaction.event.TransactionalEventListener;

/** Listens to the transactions that store tickets and payments. A span is recorded only after the commit. */
@Component
@ConditionalOnBooleanProperty(TracingSettings.ENABLED)
class OrderTracer implements TransactionExecutionListener {
    private static final ThreadLocal<Instant> TRANSACTION_START = ThreadLocal.withInitial(Instant::now);

    private final Sampling payments = new Sampling();
    private final SpanRecorder tracer;

    OrderTracer(SpanRecorder tracer) {
        this.tracer = tracer;
    }

    @Override
    public void beforeBegin(TransactionExecution transaction) {
        TRANSACTION_START.set(Instant.now());
    }

    @TransactionalEventListener
    void stored(TicketsStored stored) {
        Instant start = TRANSACTION_START.get();
        Instant end = Instant.now();
        int tickets = stored.batches().stream()
                .mapToInt(batch -> batch.tickets().size())
                .sum();
        for (TicketBatch batch : stored.batches()) {
            batch.tickets().stream()
                    .filter(ticket -> Sampling.isMarked(ticket.requestId()))
                    .forEach(ticket -> {
                        tracer.record(Step.STREAM.of(ticket.id()), queuedAt(batch), start, Map.of("entry", batch.id()));
                        tracer.record(Step.MYSQL.of(ticket.id()), start, end, Map.of("tickets", tickets));
                    });
        }
    }

    @TransactionalEventListener
    void paid(OrderEvent event) {
        if (event.type().equals(OrderEvent.PAID) && payments.choosesNext()) {
            tracer.record(
                    Step.PAYMENT.of(event.orderId()),
                    TRANSACTION_START.get(),
                    Instant.now(),
                    Map.of("order", event.orderId()));
        }
    }

    /** The id of a stream's entry begins with the time at which it was added. */
    private static Instant queuedAt(TicketBatch batch) {
        return Instant.ofEpochMilli(
                Long.parseLong(batch.id().substring(0, batch.id().indexOf('-'))));
    }
}
