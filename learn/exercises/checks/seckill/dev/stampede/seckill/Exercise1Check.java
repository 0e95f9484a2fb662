package dev.stampede.seckill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.testkit.TestTokens;
import org.junit.jupiter.api.Test;

class Exercise1Check extends SellingSeckill {

    @Test
    void anAdminMayNotBuy() {
        long sale = createSale();

        assertThat(send(purchase(sale, alice, 1, TestTokens.admin(alice)), purchase(sale, bob, 1)))
                .containsExactly("staff_may_not_buy", "accepted");
        assertThat(VISITOR.get("/api/sales/" + sale).json().path("available").asInt())
                .as("a refusal takes no unit")
                .isEqualTo(9);
        assertThat(ErrorCode.valueOf("STAFF_MAY_NOT_BUY").problem().status()).isEqualTo(403);
    }
}
