package dev.stampede.cli.bench;

import static java.util.Objects.requireNonNull;

import dev.stampede.cli.rig.Rig;
import dev.stampede.cli.rig.Waiting;
import dev.stampede.cli.shop.Audit;
import dev.stampede.cli.shop.Shop;
import dev.stampede.cli.terminal.Failure;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** The sales of one measurement. Each buyer may buy once in each. */
record Sales(Rig rig, Shop shop, List<String> ids) {
    static Sales open(Rig rig, Shop shop, int count, int stock, String stockMode) {
        String product = shop.createProduct("Benchmark");
        return new Sales(
                rig,
                shop,
                Stream.generate(() -> shop.openSale(product, stock, stockMode, 1))
                        .limit(count)
                        .toList());
    }

    /**
     * Fails unless the audits hold and every 202 has its order. wrk stops with up to one purchase under way on each
     * connection, and never sees those answers.
     */
    void checkAndClose(long accepted, int connections) throws InterruptedException {
        long stored = 0;
        for (String id : ids) {
            var last = new AtomicReference<Audit>();
            Waiting.until(
                    "the orders of sale " + id,
                    () -> last.updateAndGet(_ -> shop.auditWithoutProvider(id)).settled());
            Audit audit = requireNonNull(last.get());
            if (!audit.ok()) {
                throw new Failure(audit.describe());
            }
            stored += audit.unpaid();
            shop.closeSale(id);
        }
        if (stored < accepted || stored > accepted + connections) {
            throw new Failure("%,d purchases were accepted, but %,d orders are stored".formatted(accepted, stored));
        }
        // As an hour's wait would. All the sales of a benchmark together would not fit.
        String dropEnded = "for _, key in ipairs(redis.call('KEYS', 'sale:*')) do "
                + "if redis.call('TTL', key) > 0 then redis.pcall('UNLINK', key) end end";
        rig.run("redis-cli", "eval", dropEnded, "0");
    }
}
