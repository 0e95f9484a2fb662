package dev.stampede.seckill;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.testkit.TestClient;
import dev.stampede.testkit.TestTokens;
import org.junit.jupiter.api.Test;

class Exercise3Check extends SellingSeckill {

    @Test
    void aBuyerCanAskHowManyMoreTheyCanGet() {
        long sale = createSale("stock", 7);
        assertThat(allowanceOf(alice, sale)).isEqualTo(5);

        send(purchase(sale, alice, 4));

        assertThat(allowanceOf(alice, sale)).as("bound by the limit").isEqualTo(1);
        assertThat(allowanceOf(bob, sale)).as("bound by the stock").isEqualTo(3);
    }

    @Test
    void anUnknownSaleIsNotFoundAndAVisitorMustSignIn() {
        TestClient buyer = VISITOR.withToken(TestTokens.buyer(alice));

        buyer.get("/api/sales/999999/allowance").expect(404);
        buyer.get("/api/sales/nonsense/allowance").expect(404);
        VISITOR.get("/api/sales/" + createSale("stock", 7) + "/allowance").expect(401);
    }

    private static int allowanceOf(long buyer, long sale) {
        return VISITOR.withToken(TestTokens.buyer(buyer))
                .get("/api/sales/" + sale + "/allowance")
                .expect(200)
                .json()
                .path("units")
                .asInt();
    }
}
