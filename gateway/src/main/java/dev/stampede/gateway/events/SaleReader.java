package dev.stampede.gateway.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.stampede.common.api.Json;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.gateway.reads.Read;
import dev.stampede.gateway.reads.SharedReads;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Reads each sale that is being watched, once for all its streams, and sends it to them when it has changed. */
@Component
class SaleReader {

    /** While a crowd joins the line, its length changes in every round. Telling everybody each time would slow the joins. */
    private static final int LINE_LENGTHS_PER_ROUND = 1000;

    private final SetMultimap<Long, EventStream> streamsBySale = HashMultimap.create();
    private final Set<Long> beingRead = ConcurrentHashMap.newKeySet();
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

    /** A sale's read is delivered before its next begins, so no stream goes back in time. A slow sale holds up no other. */
    @Scheduled(fixedDelay = 750, timeUnit = TimeUnit.MILLISECONDS)
    void readAll() {
        int thisRound = round++;
        // Taken before asking. A page that opens its stream meanwhile may already know of more than this round does.
        watchedSales().forEach((saleId, streams) -> {
            if (beingRead.add(saleId)) {
                var _ = reads.read(Read.ofSale(saleId))
                        .whenCompleteAsync((reply, _) -> deliver(reply, streams, thisRound), Thread::startVirtualThread)
                        .whenComplete((_, _) -> beingRead.remove(saleId));
            }
        });
    }

    /** A buyer's stream is answered with their tickets first, so that an open stream always means that those are known. */
    private synchronized Map<Long, List<EventStream>> watchedSales() {
        return streamsBySale.values().stream()
                .filter(stream -> stream.buyerId() == null || stream.isAnswered())
                .collect(Collectors.groupingBy(EventStream::saleId));
    }

    /** {@code reply} is null if seckill did not answer. */
    private void deliver(SharedReads.@Nullable Reply reply, List<EventStream> streams, int thisRound) {
        if (reply != null && reply.status() == 200) {
            sendSale(reply.body(), streams, thisRound);
        } else if (reply != null && reply.status() == 404) {
            streams.forEach(stream -> stream.end(ErrorCode.UNKNOWN_SALE.exception()));
        } else {
            streams.stream().filter(EventStream::isAnswered).forEach(stream -> stream.send(EventStream.Event.STALE));
        }
    }

    private void sendSale(byte[] json, List<EventStream> streams, int thisRound) {
        ObjectNode sale = Json.read(json, ObjectNode.class);
        long waiting = sale.path("waiting").asLong();
        sale.put("soldOut", sale.path("available").asLong() <= waiting).remove(List.of("serverTime", "waiting"));
        var event = EventStream.Event.ofSale(sale.toString(), waiting, new String(json, UTF_8));
        streams.forEach(stream -> stream.send(event, hearsOfTheLine(stream, streams.size(), thisRound)));
        if (sale.path("state").asString().equals("ended")) {
            streams.forEach(this::remove);
        }
    }

    /** The streams are split into groups by their hash code, and the groups take turns. */
    private static boolean hearsOfTheLine(EventStream stream, int streamCount, int thisRound) {
        int groups = Math.ceilDiv(streamCount, LINE_LENGTHS_PER_ROUND);
        return stream.hashCode() % groups == Math.floorMod(thisRound, groups);
    }
}
