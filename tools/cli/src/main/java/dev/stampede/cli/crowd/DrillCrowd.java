package dev.stampede.cli.crowd;

import dev.stampede.cli.history.Answer;
import dev.stampede.cli.targets.Buyer;
import dev.stampede.cli.targets.Client;
import dev.stampede.cli.terminal.Waiting;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Semaphore;

/**
 * Twelve buyers at a time who buy, pay and cancel until the crowd is stopped. The seed decides who does what; it cannot
 * decide how their requests interleave.
 *
 * @param largeSaleId gets three in four purchases, and never sells out
 * @param smallSaleId a sale in which most winners cancel
 */
public record DrillCrowd(ScriptedCrowd crowd, List<Buyer> buyers, String largeSaleId, String smallSaleId) {
    private static final int BUYING = 12;
    private static final int PAYING_OR_CANCELLING = 24;
    public static final int AT_ONCE = BUYING + PAYING_OR_CANCELLING;

    public void start(long seed) {
        var freeThreads = new Semaphore(PAYING_OR_CANCELLING);
        new Random(seed)
                .longs(BUYING)
                .mapToObj(Random::new)
                .forEach(random -> crowd.start(() -> {
                    while (crowd.goesOnAfter(100)) {
                        buy(random, freeThreads);
                    }
                }));
    }

    private void buy(Random random, Semaphore freeThreads) {
        Client buyer = crowd.clientOf(buyers.get(random.nextInt(buyers.size())));
        boolean isSmall = random.nextInt(4) == 0;
        int percentile = random.nextInt(100);
        Answer answer = buyer.buy(isSmall ? smallSaleId : largeSaleId, 1);
        if (answer.succeeded() && percentile < (isSmall ? 95 : 6) && freeThreads.tryAcquire()) {
            crowd.start(() -> {
                Waiting.pause(250); // The order is usually stored by then.
                if (percentile < 3) {
                    buyer.pay(answer.id());
                } else {
                    buyer.cancel(answer.id());
                }
                freeThreads.release();
            });
        }
    }
}
