package dev.stampede.cli.crowd;

import static dev.stampede.cli.terminal.Waiting.pause;

import dev.stampede.cli.history.Answer;
import dev.stampede.cli.targets.Client;
import dev.stampede.cli.targets.SaleTerms;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** What an ordinary buyer does in one visit, and what the admin does about it. The seed decides the choices. */
record SoakBuyer(Client buyer, Client admin, ScriptedCrowd crowd, Random random, Set<String> linesJoined) {
    private static final int TRIES_IN_A_RACE = 3;
    private static final int SCANS = 8;

    void visit(SoakCrowd.CurrentSales sales) {
        int percentile = random.nextInt(100);
        if (percentile < 28) {
            race(sales.race());
        } else if (percentile < 55) {
            waitInLine(sales.line());
        } else if (percentile < 59) {
            // A newcomer, who must not get a unit that the line needs.
            finishIfAccepted(buyer.buy(anySize(sales.line()), 1));
        } else if (percentile < 80) {
            finishIfAccepted(buyer.buy(sales.largeSaleId(), 1 + random.nextInt(3)));
        } else if (percentile < 87) {
            // Two purchases with two keys, as from two browser tabs. Together they would pass the limit.
            atOnce(() -> buyer.buy(sales.largeSaleId(), 2), () -> buyer.buy(sales.largeSaleId(), 2));
        } else if (buyer.fillCart(sales.productId(), 1 + random.nextInt(3)).succeeded()) {
            finishIfAccepted(buyer.checkOut());
        }
    }

    /** All who come before the start press "Buy" at the same moment. Some try both sizes, and may get only one. */
    private void race(List<SaleTerms> sizes) {
        pause(sizes.getFirst().startsAt() - System.currentTimeMillis());
        if (random.nextInt(6) == 0) {
            atOnce(
                    () -> buyer.buy(sizes.getFirst().id(), 1),
                    () -> buyer.buy(sizes.getLast().id(), 1));
            return;
        }
        for (int tries = 0; tries < TRIES_IN_A_RACE; tries++) {
            Answer answer = buyer.buy(anySize(sizes), 1);
            if (answer.succeeded()) {
                if (random.nextInt(3) == 0) {
                    buyer.buy(anySize(sizes), 1); // A winner must not be told "sold out", or get a second unit.
                }
                finish(answer.id());
                return;
            }
            pause(random.nextInt(500, 2000));
        }
    }

    private void waitInLine(List<SaleTerms> sizes) {
        String saleId = anySize(sizes);
        Answer joined = buyer.join(saleId);
        if (!joined.succeeded()) {
            return;
        }
        linesJoined.add(saleId);
        if (random.nextInt(25) == 0) {
            admin.block(buyer.id());
            buyer.join(anySize(sizes));
            admin.unblock(buyer.id());
        }
        String ticketId = joined.id();
        String status = joined.statusOf(ticketId);
        int looks = random.nextInt(4);
        while (looks-- > 0 && status.equals("waiting") && crowd.goesOnAfter(random.nextInt(2000, 7000))) {
            status = buyer.listTickets(saleId).statusOf(ticketId);
        }
        // Half of those who still wait leave the line. The others go away, and keep their place.
        boolean served = status.equals("waiting")
                ? random.nextBoolean() && buyer.leave(saleId, ticketId).is("not_waiting")
                : status.equals("reserved") || status.equals("ordered");
        if (served) {
            finish(ticketId);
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
            buyer.codeFor(orderId).ifPresent(code -> {
                pause(random.nextInt(3000));
                if (buyer.scan(orderId, code).succeeded()) {
                    shipOrRefund(orderId);
                }
            });
        } else if (percentile < 37) {
            buyer.codeFor(orderId).ifPresent(code -> cancelAndPay(orderId, code));
        } else if (percentile < 42) {
            buyer.askForCode(orderId);
        } else if (percentile < 85) {
            buyer.cancel(orderId);
        }
    }

    /** The money comes just before or after the cancellation. A failing provider even takes it for a closed order. */
    private void cancelAndPay(String orderId, String code) {
        long scanAfter = random.nextInt(1000);
        Runnable scan = () -> {
            pause(scanAfter);
            int scans = 1;
            while (!buyer.scan(orderId, code).succeeded() && scans < SCANS && crowd.goesOnAfter(3000)) {
                scans++;
            }
        };
        atOnce(scan, () -> {
            pause(300);
            buyer.cancel(orderId);
        });
    }

    private void shipOrRefund(String orderId) {
        pause(1500); // The provider has usually called back by then.
        switch (random.nextInt(6)) {
            case 0 -> admin.ship(orderId);
            case 1 -> admin.refund(orderId);
            case 2 -> atOnce(() -> admin.ship(orderId), () -> admin.refund(orderId));
            case 3, 4 -> {
                admin.ship(orderId);
                admin.refund(orderId);
                if (random.nextBoolean() && crowd.goesOnAfter(2000)) {
                    admin.refundAndRestock(orderId); // The parcel has come back.
                }
            }
            default -> {} // The order stays as it is.
        }
    }

    private String anySize(List<SaleTerms> sizes) {
        return sizes.get(random.nextInt(sizes.size())).id();
    }

    private static void atOnce(Runnable first, Runnable second) {
        var other = CompletableFuture.runAsync(first, Thread::startVirtualThread);
        second.run();
        other.join();
    }
}
