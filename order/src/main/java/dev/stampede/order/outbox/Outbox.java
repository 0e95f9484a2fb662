package dev.stampede.order.outbox;

import static java.util.Objects.requireNonNull;

import dev.stampede.chassis.ServiceClients;
import dev.stampede.common.api.Ids;
import dev.stampede.common.api.Json;
import dev.stampede.common.api.ProblemException;
import dev.stampede.common.calls.IdlePause;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.calls.Timeouts;
import dev.stampede.common.handover.OrderReport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.springframework.dao.DataAccessException;
import org.springframework.http.MediaType;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestClientException;

/**
 * The transactional outbox. A report is written in the transaction that it describes, and deleted once seckill has it on disk. Its writer
 * delivers it right after the commit, and a job delivers what is left behind. Seckill ignores repeats, so neither
 * takes a lock.
 */
@Component
public class Outbox {

    private static final int REPORTS_PER_CALL = 20;

    private final OutageLog outages = new OutageLog(Outbox.class);
    private final IdlePause idle = new IdlePause();
    private final OutboxMapper rows;
    private final RestClient seckill;

    Outbox(OutboxMapper rows, ServiceClients clients, Timeouts timeouts) {
        this.rows = rows;
        this.seckill = clients.to("seckill", timeouts.request());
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
            deliver(messages);
        } catch (ProblemException | RestClientException | DataAccessException e) {
            outages.warn("Reports stay in the outbox for now", e);
        }
    }

    @Scheduled(fixedDelay = 200, timeUnit = TimeUnit.MILLISECONDS)
    void deliverLeftovers() {
        idle.pauseIfIdle(Duration.ofSeconds(1));
        List<OutboxMessage> due;
        do {
            due = rows.due(REPORTS_PER_CALL).stream()
                    .map(row -> new OutboxMessage(row.id(), Json.read(row.outcomes(), OrderReport.class)))
                    .toList();
            deliver(due);
        } while (due.size() == REPORTS_PER_CALL);
    }

    private void deliver(List<OutboxMessage> messages) {
        if (messages.isEmpty()) {
            return;
        }
        idle.markBusy(); // If this delivery fails, the job repeats it soon.
        boolean[] applied = requireNonNull(seckill.post()
                .uri(OrderReport.PATH)
                .contentType(MediaType.APPLICATION_JSON)
                .body(messages.stream().map(OutboxMessage::report).toList())
                .retrieve()
                .body(boolean[].class));
        var done = new ArrayList<String>();
        for (int i = 0; i < applied.length; i++) {
            if (applied[i]) {
                done.add(messages.get(i).id());
            } else {
                rows.postpone(messages.get(i).id()); // Its sale is being rebuilt; the others must not wait behind it.
            }
        }
        if (!done.isEmpty()) {
            rows.deleteAll(done);
        }
    }
}
