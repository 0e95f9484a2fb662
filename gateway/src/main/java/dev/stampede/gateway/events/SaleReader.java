package dev.stampede.gateway.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import dev.stampede.common.api.Json;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.gateway.reads.Read;
import dev.stampede.gateway.reads.SharedReads;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Reads each sale that is being watched, once for all its streams, and sends it to them when it has changed. */
@Component
class SaleReader {

    /** While a crowd joins the line, its length changes in every round. Telling everybody each time would slow the joins. */
    private static final int TOLD_OF_THE_LINE_PER_ROUND = 1000;

    private final SetMultimap<Long, EventStream> streamsBySale = HashMultimap.create();
    private final SharedReads reads;
    private int round;

    SaleReader(SharedReads reads) {
        this.reads = reads;
    }

    synchronized void add(EventStream stream) {
        streamsBySale.put(stream.saleId(), stream);
    }

    synchronized void remove(EventStream stream) {
        streamsBySale.remove(stream.saleId(), stream);
    }

    /** A round ends before the next begins, so no stream goes back in time. While a read fails, its streams wait. */
    @Scheduled(fixedDelay = 750, timeUnit = TimeUnit.MILLISECONDS)
    void readAll() {
        round++;
        // Taken before asking. A page that opens its stream meanwhile may already know of more than this round does.
        Map<Long, List<EventStream>> watched = watchedSales();
        var replies = Maps.toMap(watched.keySet(), saleId -> reads.read(Read.ofSale(saleId)));
        watched.forEach((saleId, streams) -> {
            try {
                deliver(requireNonNull(replies.get(saleId)).join(), streams);
            } catch (CompletionException noAnswer) {
                // SharedReads has logged it.
            }
        });
    }

    /** A buyer's stream is answered with their tickets first, so that an open stream always means that those are known. */
    private synchronized Map<Long, List<EventStream>> watchedSales() {
        return streamsBySale.values().stream()
                .filter(stream -> stream.buyerId() == null || stream.isAnswered())
                .collect(Collectors.groupingBy(EventStream::saleId));
    }

    private void deliver(SharedReads.Reply reply, List<EventStream> streams) {
        if (reply.status() == 404) {
            streams.forEach(stream -> stream.end(ErrorCode.UNKNOWN_SALE.exception()));
        } else if (reply.status() == 200) {
            ObjectNode sale = Json.read(reply.body(), ObjectNode.class);
            long waiting = sale.path("waiting").asLong();
            sale.put("soldOut", sale.path("available").asLong() <= waiting).remove(List.of("serverTime", "waiting"));
            var event = EventStream.Event.of("sale", sale.toString(), waiting, new String(reply.body(), UTF_8));
            int turns = Math.ceilDiv(streams.size(), TOLD_OF_THE_LINE_PER_ROUND);
            streams.forEach(stream -> stream.send(event, Math.floorMod(stream.hashCode() - round, turns) == 0));
            if (sale.path("state").asString().equals("ended")) {
                streams.forEach(this::remove);
            }
        }
    }
}
