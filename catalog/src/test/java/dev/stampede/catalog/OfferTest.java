package dev.stampede.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.stampede.contracts.catalog.DemoCatalog;
import dev.stampede.contracts.catalog.Offer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OfferTest extends TwoInstances {

    private static final String PRICE_QUERY = PRODUCT_QUERY + " WHERE id IN";

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void offersLeaveOutUnknownIds(boolean exact) {
        long id = A.create("Withdrawn");
        A.edit(id, "onSale", false);

        assertThat(B.offers(exact, List.of(id, 987_654_321L, -1L, 1L, id)))
                .extracting(Offer::productId, Offer::name, Offer::priceCents, Offer::onSale)
                .containsExactly(
                        tuple(id, "Withdrawn", 100L, false), tuple(1L, "Wireless headphones 无线耳机", 89_900L, true));
        assertThat(B.offers(exact, List.of())).isEmpty();
        assertThat(B.offers(exact, LongStream.rangeClosed(1, 200).boxed().toList()))
                .hasSizeGreaterThan(DemoCatalog.PRODUCTS);
    }

    @Test
    void anExactPriceIsCached() {
        long id = settledProduct("Cached");
        A.exactPrice(id);
        forgetRequests();

        assertThat(B.exactPrice(id)).isEqualTo(100);
        assertThat(queries(PRICE_QUERY)).isZero();
    }

    @Test
    void noExactReadIsOlderThanAnEditThatHasReturned() {
        long id = A.create("Rising");
        var promised = new AtomicLong(100);
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            var editing = CompletableFuture.runAsync(
                    () -> LongStream.rangeClosed(101, 120).forEach(price -> {
                        either(price).edit(id, "priceCents", price);
                        promised.set(price);
                    }),
                    threads);
            IntStream.range(0, 4)
                    .mapToObj(reader -> CompletableFuture.runAsync(
                            () -> {
                                while (!editing.isDone()) {
                                    long atLeast = promised.get();
                                    assertThat(either(reader).exactPrice(id)).isGreaterThanOrEqualTo(atLeast);
                                }
                            },
                            threads))
                    .toList()
                    .forEach(CompletableFuture::join);
            editing.join();
        }
    }

    @Test
    void aReaderThatPausesUnderTheLockCachesNoOldPrice() {
        long id = settledProduct("Paused");
        B.mysql.holdRepliesTo(PRICE_QUERY);
        var paused = B.callLater("POST", "/internal/offers?exact=true", List.of(id));
        soon().until(() -> B.mysql.heldReplies() > 0);

        A.edit(id, "priceCents", 200);
        awaitSecondDeletes();
        B.mysql.restore();
        paused.join().expect(200);

        assertThat(List.of(A.exactPrice(id), B.exactPrice(id))).containsOnly(200L);
    }

    @Test
    void anEditorThatStopsAfterItsCommitLeavesNoOldPrice() {
        long id = settledProduct("Stopped");
        B.exactPrice(id);
        B.mysql.holdRepliesTo("FROM evictions");
        A.mysql.holdRepliesTo("COMMIT");
        var edit = A.editLater(id, "priceCents", 200);
        soon().until(() -> A.mysql.heldReplies() == 1);

        assertThat(B.exactPrice(id)).isEqualTo(200);

        A.mysql.restore();
        edit.join().expect(200);
    }

    @Test
    void anEditThatCannotReachRedisLeavesNoOldPrice() {
        long id = settledProduct("Cut off");
        A.redis.cut();
        B.mysql.holdRepliesTo("FROM evictions");
        soon().until(() -> B.mysql.heldReplies() == 1);
        B.exactPrice(id);

        A.edit(id, "priceCents", 200);

        assertThat(List.of(A.exactPrice(id), B.exactPrice(id))).containsOnly(200L);
    }
}
