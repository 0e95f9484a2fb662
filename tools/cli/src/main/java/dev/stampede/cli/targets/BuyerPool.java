package dev.stampede.cli.targets;

import dev.stampede.cli.terminal.Terminal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;

/** One shop's test buyers. Each costs the shop an RSA signature, so their tokens are kept in a file between runs. */
public record BuyerPool(Shop shop, Path home, Terminal terminal) {
    private static final int CHUNK = 1000;
    private static final int CALLS_AT_ONCE = 3;

    /** A token that is kept must outlast the longest run. */
    private static final Duration NEEDED_FOR = Duration.ofHours(1);

    public List<Buyer> take(int count) {
        Path file = home.resolve("buyers", shop.url().getAuthority().replaceAll("[^\\w.]", "-") + ".txt");
        List<Buyer> buyers = new ArrayList<>(stillValid(read(file)));
        if (buyers.size() < count) {
            terminal.note("Making %,d buyers; later runs reuse them".formatted(count - buyers.size()));
            addNewBuyers(buyers, count);
            try {
                Files.createDirectories(home.resolve("buyers"));
                writeTokens(file, buyers);
            } catch (IOException e) {
                terminal.note("Could not keep the buyers for the next run: " + e);
            }
        }
        return buyers.subList(0, count);
    }

    /** One token on each line. Tokens are credentials, so a new file is private from its first moment. */
    public static void writeTokens(Path file, List<Buyer> buyers) throws IOException {
        if (Files.notExists(file)
                && file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        }
        Files.write(file, buyers.stream().map(Buyer::token).toList());
    }

    /** Empty if the file is missing or damaged. */
    private static List<Buyer> read(Path file) {
        try {
            return Files.readAllLines(file).stream().map(Buyer::of).toList();
        } catch (IOException | RuntimeException e) {
            return List.of();
        }
    }

    /** Several calls at once, so that the shop signs the tokens of one while it stores the accounts of another. */
    private void addNewBuyers(List<Buyer> buyers, int total) {
        int missing = total - buyers.size();
        IntStream.range(0, Math.ceilDiv(missing, CHUNK))
                .mapToObj(chunk -> Math.min(CHUNK, missing - chunk * CHUNK))
                .gather(Gatherers.mapConcurrent(CALLS_AT_ONCE, shop::createBuyers))
                .forEach(chunk -> {
                    buyers.addAll(chunk);
                    terminal.progress("buyers", buyers.size(), total);
                });
    }

    private List<Buyer> stillValid(List<Buyer> kept) {
        Instant neededUntil = shop.time().plus(NEEDED_FOR);
        List<Buyer> fresh = kept.stream()
                .filter(buyer -> buyer.expiresAt().isAfter(neededUntil))
                .toList();
        // A wiped or different shop has another signing key, so it is enough to try one token.
        // The last one also shows whether the file was cut short.
        return !fresh.isEmpty() && shop.recognises(fresh.getLast()) ? fresh : List.of();
    }
}
