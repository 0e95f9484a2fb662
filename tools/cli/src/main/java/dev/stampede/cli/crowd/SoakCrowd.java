package dev.stampede.cli.crowd;

import dev.stampede.cli.history.Answer;
import dev.stampede.cli.history.CalmSpell;
import dev.stampede.cli.targets.Buyer;
import dev.stampede.cli.targets.Client;
import dev.stampede.cli.targets.SaleTerms;
import dev.stampede.cli.targets.Shop;
import dev.stampede.cli.terminal.Waiting;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/** The soak's buyers and its admin. */
public final class SoakCrowd {
    /** Buyers needed besides the ordinary ones: the greedy buyer, and two for calm spells. */
    public static final int SPECIAL_BUYERS = 3;

    /** With 1,000 buyers, that is about 17 visits a second, which two cores carry. */
    private static final int LONGEST_THINK_MILLIS = 100_000;

    private static final int GREEDY_PAUSE_MILLIS = 400;
    private static final int UNITS_OF_AN_IMPORT = 10;

    /** The purchase limit lets 50 through at once. */
    private static final int FLOOD = 150;

    /**
     * Where the buyers go just now. Each minute of faults has new sales.
     *
     * @param race a few units in each size, which go to the fastest
     * @param line a few units in each size, which go by the line
     * @param largeSaleId never sells out, and has a limit of several units per buyer
     * @param productId for carts
     */
    public record CurrentSales(List<SaleTerms> race, List<SaleTerms> line, String largeSaleId, String productId) {}

    private final ScriptedCrowd crowd;
    private final Client admin;
    private final List<Client> buyers;
    private final Random seeds;
    private volatile CurrentSales sales;

    public SoakCrowd(ScriptedCrowd crowd, Shop shop, List<Buyer> buyers, CurrentSales sales, long seed) {
        this.crowd = crowd;
        this.admin = crowd.adminOf(shop);
        this.buyers = buyers.stream().map(crowd::clientOf).toList();
        this.seeds = new Random(seed);
        this.sales = sales;
    }

    /** {@code futureSaleId} is a sale whose line is open, and which does not start during the soak. */
    public void start(String futureSaleId) {
        for (Client client : buyers.subList(SPECIAL_BUYERS, buyers.size())) {
            var buyer = new SoakBuyer(client, admin, crowd, new Random(seeds.nextLong()), new HashSet<>());
            crowd.start(() -> {
                while (crowd.goesOnAfter(buyer.random().nextInt(LONGEST_THINK_MILLIS))) {
                    buyer.visit(sales);
                }
                // These last answers show whether the buyer is still in each line.
                buyer.linesJoined().forEach(client::listTickets);
            });
        }
        crowd.start(() -> joinAndLeave(buyers.getFirst(), futureSaleId));
        crowd.start(() -> {
            while (crowd.goesOnAfter(6000)) {
                admin.addByImport(sales.productId(), UNITS_OF_AN_IMPORT);
            }
        });
    }

    /** The admin adds units to each size of the race and the line, at some time before its start. */
    public void moveTo(CurrentSales newSales) {
        sales = newSales;
        for (SaleTerms size : Stream.concat(newSales.race().stream(), newSales.line().stream())
                .toList()) {
            long delay = (long) (seeds.nextDouble() * (size.startsAt() - System.currentTimeMillis()));
            crowd.start(() -> {
                Waiting.pause(delay);
                admin.editStock(size.id(), size.stock() + 5);
            });
        }
    }

    /** Sends the requests by which a calm spell is judged, while the others go on. The sale must be new. */
    public CalmSpell probe(String oneUnitSaleId) {
        Client first = buyers.get(1);
        long from = first.history().now();
        returnTheUnit(oneUnitSaleId, first, buyers.get(2));
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < FLOOD; i++) {
                threads.execute(() -> first.withoutRetry().buy(sales.largeSaleId(), 1));
            }
        }
        Waiting.pause(1000); // For ordinary buyers' requests that come just after the flood.
        return new CalmSpell(from, first.history().now(), oneUnitSaleId, first.id());
    }

    /** The second buyer is told "sold out", and keeps asking while the first gives the unit back. */
    private static void returnTheUnit(String saleId, Client first, Client second) {
        Answer bought = first.buy(saleId, 1);
        if (bought.succeeded()) {
            Waiting.pause(500); // The order is usually stored by then, so the cancellation needs only one attempt.
            second.buy(saleId, 1);
            first.cancel(bought.id());
            for (int tries = 0; tries < 20 && !second.buy(saleId, 1).succeeded(); tries++) {
                Waiting.pause(100);
            }
        }
    }

    /** The greedy buyer stays within the rate limit, and makes as many tickets as that allows. */
    private void joinAndLeave(Client greedy, String saleId) {
        while (crowd.goesOnAfter(GREEDY_PAUSE_MILLIS)) {
            greedy.join(saleId).statusById().forEach((ticketId, status) -> {
                if (status.equals("waiting")) {
                    greedy.leave(saleId, ticketId);
                }
            });
        }
        greedy.listTickets(saleId);
    }
}
