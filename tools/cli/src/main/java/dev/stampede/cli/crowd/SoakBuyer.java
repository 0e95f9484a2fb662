package dev.stampede.cli.soak.buyer;

import static dev.stampede.cli.soak.buyer.BuyerClient.pause;

import dev.stampede.cli.shop.Sale;
import dev.stampede.cli.soak.history.Answer;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;

/** What an ordinary buyer does in one visit to the shop. The seed decides the choices. */
record Buyer(BuyerClient client, Random random, BooleanSupplier stopping) {
    private static final int TRIES_IN_A_RACE = 3;
    private static final int SCANS = 8;

    void visit(CurrentSales sales) {
        int percentile = random.nextInt(100);
        if (percentile < 28) {
            race(sales.race());
        } else if (percentile < 55) {
            waitInLine(sales.line().id());
        } else if (percentile < 59) {
            // A newcomer, who must not get a unit that the line needs.
            finishIfAccepted(client.buy(sales.line().id(), 1));
        } else if (percentile < 80) {
            finishIfAccepted(client.buy(sales.largeSaleId(), 1 + random.nextInt(3)));
        } else if (percentile < 87) {
            buyTwiceAtOnce(sales.largeSaleId());
        } else {
            checkOut(sales.productId());
        }
    }

    /** All who come before the start press "Buy" at the same moment. */
    private void race(Sale sale) {
        pause(sale.startsAt().toEpochMilli() - System.currentTimeMillis());
        for (int tries = 0; tries < TRIES_IN_A_RACE; tries++) {
            Answer answer = client.buy(sale.id(), 1);
            if (answer.succeeded()) {
                if (random.nextInt(3) == 0) {
                    client.buy(sale.id(), 1); // A winner must not be told "sold out".
                }
                finish(answer.id());
                return;
            }
            pause(random.nextInt(500, 2000));
        }
    }

    private void waitInLine(String saleId) {
        Answer joined = client.join(saleId);
        if (!joined.succeeded()) {
            return;
        }
        String ticketId = joined.id();
        String status = joined.statusById().getOrDefault(ticketId, "");
        for (int looks = random.nextInt(4);
                looks > 0 && status.equals("waiting") && !stopping.getAsBoolean();
                looks--) {
            pause(random.nextInt(2000, 7000));
            status = client.listTickets(saleId).statusById().getOrDefault(ticketId, "");
        }
        // Half of those who still wait leave the line. The others go away, and keep their place.
        boolean served = status.equals("waiting")
                ? random.nextBoolean() && client.leave(saleId, ticketId).is("not_waiting")
                : status.equals("reserved") || status.equals("ordered");
        if (served) {
            finish(ticketId);
        }
    }

    /** Two purchases with two keys, as from two browser tabs. Together they would pass the limit. */
    private void buyTwiceAtOnce(String saleId) {
        try (var tabs = Executors.newVirtualThreadPerTaskExecutor()) {
            tabs.execute(() -> client.buy(saleId, 2));
            tabs.execute(() -> client.buy(saleId, 2));
        }
    }

    private void checkOut(String productId) {
        if (client.fillCart(productId, 1 + random.nextInt(3)).succeeded()) {
            finishIfAccepted(client.checkOut());
        }
    }

    private void finishIfAccepted(Answer answer) {
        if (answer.succeeded()) {
            finish(answer.id());
        }
    }

    /** Pays, cancels, does both, or lets the order expire. */
    private void finish(String orderId) {
        pause(random.nextInt(300, 3000));
        int percentile = random.nextInt(100);
        if (percentile < 25) {
            client.getCode(orderId).ifPresent(code -> {
                pause(random.nextInt(3000));
                client.scan(orderId, code);
            });
        } else if (percentile < 37) {
            client.getCode(orderId).ifPresent(code -> cancelAndPay(orderId, code));
        } else if (percentile < 42) {
            var _ = client.getCode(orderId);
        } else if (percentile < 85) {
            client.cancel(orderId);
        }
    }

    /** The money comes just before or just after the cancellation. */
    private void cancelAndPay(String orderId, String code) {
        long scanAfter = random.nextInt(1000);
        try (var phone = Executors.newVirtualThreadPerTaskExecutor()) {
            phone.execute(() -> {
                pause(scanAfter);
                scanUntilTaken(orderId, code);
            });
            pause(300);
            client.cancel(orderId);
        }
    }

    /** A failing provider takes money for a closed order, and the shop must then refund it. */
    private void scanUntilTaken(String orderId, String code) {
        for (int scans = 1;
                !client.scan(orderId, code).succeeded() && scans < SCANS && !stopping.getAsBoolean();
                scans++) {
            pause(3000);
        }
    }
}
