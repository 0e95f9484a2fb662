package dev.stampede.seckill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.contracts.purchase.Purchase;
import org.junit.jupiter.api.Test;

class Exercise4Check extends Exercise {

    @Test
    void aPausedSaleSellsNothingButStillAnswersAWinnersRepeat() {
        long sale = createSale();
        Purchase won = purchase(sale, alice, 1);
        send(won);

        ADMIN.send("PUT", "/api/admin/sales/" + sale + "/pause", "").expect(204);
        assertThat(send(purchase(sale, bob, 1), won)).containsExactly("paused", "accepted");
        assertThat(send(purchase(createSale(), bob, 1))).containsExactly("accepted");

        ADMIN.send("DELETE", "/api/admin/sales/" + sale + "/pause", "").expect(204);
        assertThat(send(purchase(sale, bob, 1))).containsExactly("accepted");
    }
}
