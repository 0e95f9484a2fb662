package dev.stampede.order.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.contracts.inventory.Allocation;
import dev.stampede.contracts.inventory.AllocationApi;
import dev.stampede.order.CartOrders;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AllocationTest extends CartOrders {

    private final AllocationApi allocations = service.bean(AllocationApi.class);
    private final long saleId = service.newId();
    private final long tea = productWithStock(10);

    @Test
    void aRepeatedOrLateRequestTakesNothingMoreAndGivesNothingBack() {
        assertThat(Stream.of(4, 4, 7, 4, 11).map(units -> allocations.take(saleId, tea, units)))
                .containsExactly(0L, 0L, 0L, 0L, 1L);

        assertThat(available(tea)).isEqualTo(3);
    }

    @Test
    void unitsGoBackOnceAndNotIfTheSaleHasAskedForThemSince() {
        allocations.take(saleId, tea, 8);
        Allocation outdated = allocation();
        allocations.take(saleId, tea, 6);
        allocations.lower(outdated, 2);
        allocations.settle(outdated);
        assertThat(available(tea)).isEqualTo(2);

        Allocation seen = allocation();
        allocations.lower(seen, 6);
        allocations.lower(seen, 6);
        assertThat(available(tea)).isEqualTo(4);

        Allocation last = allocation();
        allocations.settle(last);
        allocations.settle(last);
        allocations.take(saleId, tea, 9);
        assertThat(available(tea)).isEqualTo(10);
    }

    private Allocation allocation() {
        return allocations.list().stream()
                .filter(each -> each.saleId() == saleId)
                .findFirst()
                .orElseThrow();
    }
}
