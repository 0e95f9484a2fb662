package dev.stampede.order.intake;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import dev.stampede.common.api.Json;
import dev.stampede.common.api.Problem;
import dev.stampede.common.api.ProblemException;
import dev.stampede.common.handover.Outcome;
import dev.stampede.common.handover.SaleTerms;
import dev.stampede.common.purchase.Rehearsal;
import dev.stampede.common.watch.Meters;
import dev.stampede.order.outbox.Outbox;
import io.lettuce.core.StreamMessage;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Stores stream entries. One that can never be stored is set aside, so that it blocks no other. */
@Component
class Intake {

    private static final Logger log = LoggerFactory.getLogger(Intake.class);

    /** MySQL gives a bad string or number (1366) and a failed CHECK (3819) its catch-all SQL state. */
    private static final Set<Integer> OTHER_DATA_ERRORS = Set.of(1366, 3819);

    private final OrderWriter writer;
    private final SetAsideMapper rows;

    Intake(OrderWriter writer, SetAsideMapper rows) {
        this.writer = writer;
        this.rows = rows;
    }

    /** When this returns, every entry is in MySQL one way or another. If it throws, they must all come again. */
    List<Outbox.Letter> store(List<StreamMessage<String, String>> entries) {
        var claims = new ArrayList<Claim>();
        var termsSeen = new HashMap<String, SaleTerms>();
        var wellFormed = new ArrayList<StreamMessage<String, String>>();
        for (var entry : entries) {
            try {
                claims.add(Claim.parse(entry.getBody(), termsSeen));
                wellFormed.add(entry);
            } catch (RuntimeException malformed) {
                setAside(entry, malformed);
            }
        }
        try {
            return write(claims);
        } catch (RuntimeException failure) {
            if (!blamesTheData(failure)) {
                throw failure; // An outage says nothing about the entries.
            }
            if (wellFormed.size() == 1) {
                setAside(wellFormed.getFirst(), failure);
                return List.of();
            }
            return wellFormed.stream()
                    .flatMap(entry -> store(List.of(entry)).stream())
                    .toList();
        }
    }

    private List<Outbox.Letter> write(List<Claim> claims) {
        var letters = new ArrayList<Outbox.Letter>();
        claims.stream()
                .collect(Collectors.groupingBy(
                        claim -> Rehearsal.includes(claim.terms().saleId())))
                .forEach((rehearsed, some) -> {
                    letters.addAll(rehearsed ? writer.rehearse(some) : writer.write(some));
                    if (!rehearsed) {
                        note(some, letters);
                    }
                });
        return letters;
    }

    /** Twenty to a line, because a line for each would cost more than storing it does. */
    private static void note(List<Claim> claims, List<Outbox.Letter> letters) {
        var outcomes = new HashMap<String, Outcome>();
        letters.forEach(letter -> outcomes.putAll(letter.report().tickets()));
        var names = new EnumMap<Outcome, List<String>>(Outcome.class);
        for (Claim claim : claims) {
            String id = claim.ticket().id();
            Outcome outcome = outcomes.remove(id);
            if (outcome != null) {
                names.computeIfAbsent(outcome, _ -> new ArrayList<>())
                        .add(claim.requestId() == null ? id : id + "=" + claim.requestId());
            }
        }
        names.forEach((outcome, tickets) -> {
            Meters.count("tickets.stored", "outcome", outcome.wireName(), tickets.size());
            Lists.partition(tickets, 20)
                    .forEach(some -> log.info("Tickets {}: {}", outcome.wireName(), String.join(" ", some)));
        });
    }

    /** Stores an entry that was set aside. If it is still at fault, the request ends as a 409 that says why. */
    List<Outbox.Letter> retry(String fieldsJson) {
        Claim claim;
        try {
            claim = Claim.parse(Json.readMap(fieldsJson), new HashMap<>());
        } catch (RuntimeException malformed) {
            throw stillAtFault(malformed);
        }
        try {
            return writer.write(List.of(claim));
        } catch (RuntimeException failure) {
            throw blamesTheData(failure) ? stillAtFault(failure) : failure;
        }
    }

    private static ProblemException stillAtFault(RuntimeException cause) {
        return Problem.of(409, "not_storable", "The entry still cannot be stored: " + Throwables.getRootCause(cause))
                .asException();
    }

    /** SQL state 22 is a value that does not fit its column, and 23 a broken constraint. */
    private static boolean blamesTheData(RuntimeException failure) {
        return Throwables.getCausalChain(failure).stream()
                .anyMatch(cause -> cause instanceof SQLException sql
                        && (String.valueOf(sql.getSQLState()).matches("2[23].*")
                                || OTHER_DATA_ERRORS.contains(sql.getErrorCode())));
    }

    private void setAside(StreamMessage<String, String> entry, RuntimeException cause) {
        String reason = Throwables.getRootCause(cause).toString();
        rows.add(
                entry.getStream(), entry.getId(), Claim.saleIdOf(entry.getBody()), Json.write(entry.getBody()), reason);
        log.error("Set aside entry {} of {}: {}", entry.getId(), entry.getStream(), reason);
    }
}
