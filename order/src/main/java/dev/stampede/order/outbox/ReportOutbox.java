package dev.stampede.order.outbox;

import dev.stampede.chassis.outbox.Outbox;
import dev.stampede.chassis.outbox.OutboxMessage;
import dev.stampede.chassis.outbox.OutboxRelay;
import dev.stampede.common.calls.ServiceClients;
import dev.stampede.contracts.report.OrderReport;
import dev.stampede.contracts.report.OrderReportApi;
import dev.stampede.contracts.stream.Partitions;
import java.util.List;
import org.springframework.stereotype.Component;

/** The reports that tell seckill what became of its tickets. Each sale is a lane. */
@Component
public class ReportOutbox extends Outbox<OrderReport> {

    private static final int MAX_BATCH_SIZE = 8;

    private final OrderReportApi seckill;

    ReportOutbox(OutboxRelay relay, ServiceClients clients) {
        super(relay, "order_report", MAX_BATCH_SIZE);
        this.seckill = clients.create(OrderReportApi.class);
    }

    @Override
    protected void send(List<OutboxMessage> messages) {
        var reports = messages.stream().map(message -> message.read(OrderReport.class));
        if (seckill.apply(reports.toList()).contains(false)) {
            throw new IllegalStateException("Seckill is rebuilding a sale");
        }
    }

    /** The partitions can be on different Redis shards. */
    @Override
    protected String receiverOf(long saleId) {
        return "partition " + Partitions.of(saleId);
    }
}
