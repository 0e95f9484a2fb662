package dev.stampede.cli.load;

import dev.stampede.cli.crowd.Buyer;
import dev.stampede.cli.shop.Shop;
import dev.stampede.cli.terminal.Terminal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;

/** One shop's test buyers. Each costs the shop an RSA signature, so they are kept between runs. */
public final class BuyerPool {
    private static final int CHUNK = 1000;
    private static final int CALLS_AT_ONCE = 3;

    private final Shop shop;
    private final Terminal terminal;
    private final Path folder;
    private final TokenFile cache;

    public BuyerPool(Shop shop, Path home, Terminal terminal) {
        this.shop = shop;
        this.terminal = terminal;
        this.folder = home.resolve("buyers");
        this.cache = new TokenFile(folder.resolve(shop.url().getAuthority().replaceAll("[^\\w.]", "-") + ".txt"));
    }

    public List<Buyer> take(int count) {
        List<Buyer> buyers = new ArrayList<>(stillValid(cache.read()));
        if (buyers.size() < count) {
            terminal.note("Making %,d buyers; later runs reuse them".formatted(count - buyers.size()));
            addNewBuyers(buyers, count);
            save(buyers);
        }
        return buyers.subList(0, count);
    }

    /** Several calls at once, so that the shop signs the tokens of one while it stores the accounts of another. */
    private void addNewBuyers(List<Buyer> buyers, int total) {
        int missing = total - buyers.size();
        IntStream.range(0, Math.ceilDiv(missing, CHUNK))
                .mapToObj(chunk -> Math.min(CHUNK, missing - chunk * CHUNK))
                .gather(Gatherers.mapConcurrent(CALLS_AT_ONCE, shop::createTestBuyers))
                .forEach(tokens -> {
                    tokens.forEach(token -> buyers.add(Buyer.of(token)));
                    terminal.progress("buyers", buyers.size(), total);
                });
    }

    private List<Buyer> stillValid(List<Buyer> cached) {
        Instant neededUntil = shop.time().plus(Plan.SALE_LENGTH);
        List<Buyer> fresh = cached.stream()
                .filter(buyer -> buyer.expiresAt().isAfter(neededUntil))
                .toList();
        // A wiped or different shop has another signing key, so one token speaks for all.
        // The last one also shows whether the file was cut short.
        return !fresh.isEmpty() && shop.recognises(fresh.getLast().token()) ? fresh : List.of();
    }

    private void save(List<Buyer> buyers) {
        try {
            Files.createDirectories(folder);
            cache.write(buyers);
        } catch (IOException e) {
            terminal.note("Could not keep the buyers for the next run: " + e);
        }
    }
}
