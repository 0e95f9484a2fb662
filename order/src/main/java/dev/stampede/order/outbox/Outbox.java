package dev.stampede.order.outbox;

import dev.stampede.common.api.Ids;
import dev.stampede.common.api.Json;
import dev.stampede.common.calls.IdlePause;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.calls.ServiceClients;
import dev.stampede.contracts.error.ProblemException;
import dev.stampede.contracts.report.OrderReport;
import dev.stampede.contracts.report.OrderReportApi;
import dev.stampede.contracts.stream.Partitions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.springframework.dao.DataAccessException;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.client.RestClientException;

/**
 * The transactional outbox. A report is written in the transaction that it describes, and deleted once seckill has it on
 * disk. Its writer delivers it right after the commit, and a job delivers what is left behind. Seckill ignores repeats,
 * so neither takes a lock.
 *
 * <p>The job gives each sale a thread, and each report a call. So a sale that is slow holds up no other sale, and a
 * report that fails holds up no other report.
 */
@Component
public class Outbox {

    private static final int ROWS_PER_READ = 20;

    /** The limit is for each partition, because a Redis shard that hangs must not use up the calls of the others. */
    private static final int SALES_AT_ONCE = 8;

    private final OutageLog outages = new OutageLog(Outbox.class);
    private final IdlePause idle = new IdlePause();
    private final Set<Long> beingServed = ConcurrentHashMap.newKeySet();
    private final OutboxMapper rows;
    private final OrderReportApi seckill;

    Outbox(OutboxMapper rows, ServiceClients clients) {
        this.rows = rows;
        this.seckill = clients.create(OrderReportApi.class);
    }

    @Transactional(propagation = Propagation.MANDATORY)
    public OutboxMessage add(OrderReport report) {
        var message = new OutboxMessage(Ids.newTimeId(), report);
        rows.insert(message.id(), report.saleId(), Json.write(report));
        return message;
    }

    /** For after the commit. A failure is no concern of the caller's: the job tries again. */
    public void tryDelivering(List<OutboxMessage> messages) {
        try {
            var _ = deliver(messages);
        } catch (ProblemException | RestClientException | DataAccessException e) {
            outages.warn("Reports stay in the outbox for now", e);
        }
    }

    @Scheduled(fixedDelay = 200, timeUnit = TimeUnit.MILLISECONDS)
    void deliverLeftovers() {
        idle.pauseIfIdle(Duration.ofSeconds(1));
        for (long saleId : rows.salesWithDueRows()) {
            if (hasRoomFor(saleId) && beingServed.add(saleId)) {
                Thread.startVirtualThread(() -> serve(saleId));
            }
        }
    }

    private boolean hasRoomFor(long saleId) {
        int partition = Partitions.of(saleId);
        return beingServed.stream().filter(id -> Partitions.of(id) == partition).count() < SALES_AT_ONCE;
    }

    /** Stops at the first failure, which the sale's next report would likely meet too. The next round goes on. */
    private void serve(long saleId) {
        try {
            List<OutboxMapper.Row> due;
            do {
                due = rows.due(saleId, ROWS_PER_READ);
            } while (!due.isEmpty() && due.stream().allMatch(this::deliverRow));
        } catch (RuntimeException e) {
            outages.warn("Reports of sale " + saleId + " stay in the outbox for now", e);
        } finally {
            beingServed.remove(saleId);
        }
    }

    /** A row that cannot be read is kept like any other that fails, so that a person can repair it. */
    private boolean deliverRow(OutboxMapper.Row row) {
        try {
            return deliver(List.of(new OutboxMessage(row.id(), Json.read(row.outcomes(), OrderReport.class))));
        } catch (RuntimeException e) {
            outages.warn("Report " + row.id() + " stays in the outbox for now", e);
            rows.postpone(row.id());
            return false;
        }
    }

    /** True if seckill has applied them all. */
    private boolean deliver(List<OutboxMessage> messages) {
        if (messages.isEmpty()) {
            return true;
        }
        idle.markBusy(); // If this delivery fails, the job repeats it soon.
        List<Boolean> applied =
                seckill.apply(messages.stream().map(OutboxMessage::report).toList());
        var done = new ArrayList<String>();
        for (int i = 0; i < applied.size(); i++) {
            if (applied.get(i)) {
                done.add(messages.get(i).id());
            } else {
                rows.postpone(messages.get(i).id()); // Its sale is being rebuilt.
            }
        }
        if (!done.isEmpty()) {
            rows.deleteAll(done);
        }
        return done.size() == messages.size();
    }
}
