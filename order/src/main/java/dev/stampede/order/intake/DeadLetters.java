package dev.stampede.order.intake;

import com.google.common.base.Throwables;
import dev.stampede.chassis.outbox.OutboxMessage;
import dev.stampede.common.api.Json;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.ProblemException;
import dev.stampede.order.outbox.ReportOutbox;
import io.lettuce.core.StreamMessage;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** The dead letters: stream entries that can never be stored, set aside so that they block no others. An outage makes none. */
@Component
class DeadLetters {
    private static final Logger log = LoggerFactory.getLogger(DeadLetters.class);

    /** MySQL gives a bad string or number (1366) and a failed CHECK (3819) its catch-all SQL state. */
    private static final Set<Integer> OTHER_DATA_ERRORS = Set.of(1366, 3819);

    private final OrderWriter writer;
    private final DeadLetterMapper rows;
    private final ReportOutbox outbox;

    DeadLetters(OrderWriter writer, DeadLetterMapper rows, ReportOutbox outbox) {
        this.writer = writer;
        this.rows = rows;
        this.outbox = outbox;
    }

    /** After a failed transaction: finds the batches that are at fault, and stores the others. Throws in an outage. */
    List<OutboxMessage> storeOneByOne(
            List<TicketBatch> batches, List<StreamMessage<String, String>> entries, RuntimeException failure) {
        throwUnlessDataError(failure);
        var reports = new ArrayList<OutboxMessage>();
        for (TicketBatch batch : batches) {
            try {
                reports.add(writer.write(List.of(batch)));
            } catch (RuntimeException e) {
                throwUnlessDataError(e);
                entries.stream()
                        .filter(entry -> entry.getId().equals(batch.id()))
                        .forEach(entry -> setAside(entry, e));
            }
        }
        return reports;
    }

    /** Stores a dead letter. If it is still at fault, the request ends as a 409 that says why. */
    void retry(DeadLetterMapper.DeadLetter letter) {
        TicketBatch batch;
        try {
            batch = TicketBatch.parse(
                    letter.id().substring(letter.id().indexOf('-') + 1), Json.readMap(letter.fields()));
        } catch (RuntimeException malformed) {
            throw stillAtFault(malformed);
        }
        OutboxMessage report;
        try {
            report = writer.write(List.of(batch));
        } catch (RuntimeException failure) {
            throwUnlessDataError(failure);
            throw stillAtFault(failure);
        }
        // After the commit. If this is never reached, the next retry finds the tickets stored.
        rows.delete(letter.id());
        outbox.tryDelivering(List.of(report));
    }

    private static ProblemException stillAtFault(RuntimeException cause) {
        return ErrorCode.NOT_STORABLE.exception(Throwables.getRootCause(cause));
    }

    /** SQL state 22 is a value that does not fit its column, and 23 a broken constraint. */
    private static void throwUnlessDataError(RuntimeException failure) {
        boolean dataError = Throwables.getCausalChain(failure).stream()
                .anyMatch(cause -> cause instanceof SQLException sql
                        && (String.valueOf(sql.getSQLState()).matches("2[23].*")
                                || OTHER_DATA_ERRORS.contains(sql.getErrorCode())));
        if (!dataError) {
            throw failure;
        }
    }

    void setAside(StreamMessage<String, String> entry, RuntimeException cause) {
        String reason = Throwables.getRootCause(cause).toString();
        rows.add(
                entry.getStream(),
                entry.getId(),
                TicketBatch.saleIdOf(entry.getBody()),
                Json.write(entry.getBody()),
                reason);
        log.error("Set aside entry {} of {}: {}", entry.getId(), entry.getStream(), reason);
    }
}
