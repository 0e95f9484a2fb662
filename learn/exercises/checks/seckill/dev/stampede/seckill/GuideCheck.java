package dev.stampede.seckill;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class GuideCheck extends SellingSeckill {

    @Test
    void aPurchaseBelowTheSalesMinimumIsRefused() {
        long sale = createSale("minQuantity", 2);

        assertThat(send(purchase(sale, alice, 1), purchase(sale, bob, 2))).containsExactly("below_minimum", "accepted");
        assertThat(VISITOR.get("/api/sales/" + sale).json().path("minQuantity").asInt())
                .isEqualTo(2);
        assertThat(send(purchase(createSale(), alice, 1))).containsExactly("accepted");
    }
}
