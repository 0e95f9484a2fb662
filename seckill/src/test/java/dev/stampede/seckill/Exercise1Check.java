package dev.stampede.seckill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.testkit.TestTokens;
import org.junit.jupiter.api.Test;

class Exercise1Check extends Exercise {

    @Test
    void anAdminMayNotBuy() {
        long sale = createSale();

        assertThat(send(purchase(sale, alice, 1, TestTokens.admin(alice)), purchase(sale, bob, 1)))
                .containsExactly("staff_may_not_buy", "accepted");
    }
}
