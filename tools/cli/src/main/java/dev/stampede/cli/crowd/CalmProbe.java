package dev.stampede.cli.soak.buyer;

import dev.stampede.cli.soak.history.Answer;
import dev.stampede.cli.soak.history.CalmSpell;
import java.util.concurrent.Executors;

/** The requests by which a calm spell is judged. It only sends them; the checker reads their answers. */
record CalmProbe(BuyerClient first, BuyerClient second) {
    /** The purchase limit lets 50 through at once. */
    private static final int FLOOD = 150;

    private static final int TRIES_FOR_THE_UNIT = 20;
    private static final int BETWEEN_TRIES_MILLIS = 100;

    CalmSpell run(String oneUnitSaleId, String largeSaleId) {
        long from = System.currentTimeMillis();
        returnTheUnit(oneUnitSaleId);
        flood(largeSaleId);
        BuyerClient.pause(1000); // For ordinary buyers' requests that come just after the flood.
        return new CalmSpell(from, System.currentTimeMillis(), oneUnitSaleId, first.buyerId());
    }

    /** The second buyer is told "sold out", and keeps asking while the first gives the unit back. */
    private void returnTheUnit(String saleId) {
        Answer bought = first.buy(saleId, 1);
        if (!bought.succeeded()) {
            return;
        }
        BuyerClient.pause(500); // The order is usually stored by then, so the cancellation needs only one try.
        second.buy(saleId, 1);
        first.cancel(bought.id());
        for (int tries = 0; tries < TRIES_FOR_THE_UNIT && !second.buy(saleId, 1).succeeded(); tries++) {
            BuyerClient.pause(BETWEEN_TRIES_MILLIS);
        }
    }

    private void flood(String saleId) {
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < FLOOD; i++) {
                threads.execute(() -> first.buyWithoutRepeating(saleId));
            }
        }
    }
}
