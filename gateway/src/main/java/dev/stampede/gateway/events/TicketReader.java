package dev.stampede.gateway.events;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.stampede.common.api.Json;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.calls.ServiceClients;
import dev.stampede.common.calls.Services;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.purchase.TicketQuery;
import dev.stampede.contracts.purchase.TicketsApi;
import dev.stampede.gateway.events.TicketWatchers.Subject;
import jakarta.annotation.PreDestroy;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.springframework.data.redis.core.ReactiveStringRedisTemplate;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import reactor.core.Disposable;
import reactor.core.Disposables;

/** Reads the tickets for the event streams from seckill, in batches. A message from Redis only says whose to read first. */
@Component
class TicketReader {

    private static final int SUBJECTS_PER_ROUND = 500;

    private final OutageLog outages = new OutageLog(TicketReader.class);
    private final TicketWatchers watchers;
    private final TicketsApi seckill;
    private final ReactiveStringRedisTemplate redis;
    private volatile Disposable listening = Disposables.disposed();

    TicketReader(TicketWatchers watchers, ServiceClients clients, ReactiveStringRedisTemplate redis) {
        this.watchers = watchers;
        this.seckill = clients.create(TicketsApi.class);
        this.redis = redis;
    }

    /** A job, because connecting blocks and Redis may not be there yet. Once connected, the client reconnects by itself. */
    @Scheduled(fixedDelay = 1, timeUnit = TimeUnit.SECONDS)
    void listen() {
        if (listening.isDisposed()) {
            listening = redis.listenToChannel(TicketQuery.CHANGES_CHANNEL)
                    .subscribe(
                            message -> markChanged(message.getMessage()),
                            failure -> outages.warn("Changes to tickets go unheard", failure));
        }
    }

    /** A round ends before the next begins, so no stream goes back in time. A crowd gets its rounds with no pause between. */
    @Scheduled(fixedDelay = 50, timeUnit = TimeUnit.MILLISECONDS)
    void readDue() {
        watchers.pauseIfIdle();
        List<Subject> due;
        do {
            due = watchers.takeDue(SUBJECTS_PER_ROUND, Instant.now());
            readRound(due);
        } while (due.size() == SUBJECTS_PER_ROUND && !watchers.unanswered().isEmpty());
    }

    private void readRound(List<Subject> due) {
        var bySale = due.stream().collect(Collectors.groupingBy(Subject::saleId));
        // Two requests at a time. Closing the executor waits for all of them.
        try (var threads = Executors.newFixedThreadPool(2, Thread.ofVirtual().factory())) {
            for (List<Subject> ofOneSale : bySale.values()) {
                for (List<Subject> subjects : Lists.partition(ofOneSale, TicketQuery.MAX_BUYERS)) {
                    threads.execute(() -> read(subjects));
                }
            }
        }
    }

    @PreDestroy
    void stop() {
        listening.dispose();
    }

    private void markChanged(String message) {
        if (watchers.isEmpty()) {
            return;
        }
        List<Long> ids =
                Splitter.on(' ').splitToStream(message).map(Long::valueOf).toList();
        ids.stream().skip(1).forEach(buyerId -> watchers.markChanged(new Subject(ids.getFirst(), buyerId)));
    }

    private void read(List<Subject> subjects) {
        // Taken before asking. A stream that opens meanwhile may already know of more than this answer does.
        var streams = subjects.stream().map(watchers::streamsOf).toList();
        var query = new TicketQuery(
                subjects.getFirst().saleId(),
                subjects.stream().map(Subject::buyerId).toList());
        try {
            List<TicketQuery.Answer> answers = seckill.latestTickets(query);
            for (int i = 0; i < answers.size(); i++) {
                if (answers.get(i).refusal() != null) {
                    watchers.markUnread(subjects.get(i));
                }
                for (var stream : streams.get(i)) {
                    deliver(answers.get(i), stream);
                }
            }
        } catch (RuntimeException failure) {
            // Open streams are read again soon. New ones must not wait for a service that is away.
            outages.warn("Tickets cannot be read for the event streams", failure);
            subjects.forEach(watchers::markUnread);
            watchers.unanswered()
                    .forEach(stream ->
                            stream.end(Services.notAnswering("seckill").asException()));
        }
    }

    private void deliver(TicketQuery.Answer answer, EventStream stream) {
        ErrorCode refusal = answer.refusal();
        if (refusal == null) {
            stream.send(EventStream.Event.ofTickets(Json.write(Map.of("items", answer.tickets()))));
        } else if (refusal == ErrorCode.UNKNOWN_SALE || !stream.isAnswered()) {
            stream.end(refusal.exception());
        }
    }
}
