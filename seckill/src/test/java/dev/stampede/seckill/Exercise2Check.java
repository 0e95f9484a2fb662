package dev.stampede.seckill;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class Exercise2Check extends Exercise {

    @Test
    void anybodyCanSeeHowMuchOfASaleIsSold() {
        long sale = createSale("stock", 3);
        send(purchase(sale, alice, 2));

        JsonNode progress =
                VISITOR.get("/api/sales/" + sale + "/progress").expect(200).json();

        assertThat(progress.path("sold").asInt()).isEqualTo(2);
        assertThat(progress.path("percent").asInt())
                .as("rounded down, so that 100 means sold out")
                .isEqualTo(66);
        VISITOR.get("/api/sales/999999/progress").expect(404);
    }
}
