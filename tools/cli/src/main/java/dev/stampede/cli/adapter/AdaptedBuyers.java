package dev.stampede.cli.adapter;

import static java.util.Objects.requireNonNull;

import dev.stampede.cli.targets.Buyer;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The buyers of another seckill, made when they are first needed. Each is a number with a random token, unless the adapter says more. */
final class AdaptedBuyers {

    private static final int TOKENS_IN_A_CALL = 1000;
    private static final int CALLS_AT_ONCE = 8;

    private final Adapter adapter;
    private final CallRunner calls;
    private final List<Buyer> buyers = new ArrayList<>();
    private int givenOut;

    AdaptedBuyers(Adapter adapter, CallRunner calls) {
        this.adapter = adapter;
        this.calls = calls;
    }

    /** Buyers who have not been given out yet. A file's buyers come again when it has run out. */
    synchronized List<Buyer> next(int count) {
        int from = count > most() - givenOut ? 0 : givenOut;
        givenOut = from + count;
        while (buyers.size() < givenOut) {
            int first = buyers.size();
            List<String> tokens = nextTokens(givenOut - first);
            buyers.addAll(IntStream.range(0, tokens.size())
                    .boxed()
                    .gather(Gatherers.mapConcurrent(CALLS_AT_ONCE, i -> make(first + i, tokens.get(i))))
                    .toList());
        }
        return List.copyOf(buyers.subList(from, givenOut));
    }

    /** How many there can be. */
    int most() {
        return adapter.tokens instanceof Adapter.TokenFile file ? linesOf(file).size() : Integer.MAX_VALUE;
    }

    /** {@code line} is a token, or a buyer's id and a token with a separator between them. */
    private Buyer make(int index, String line) {
        String[] idAndToken = line.matches("\\d+\\s*[,;\\s].*")
                ? line.split("[,;\\s]+", 2)
                : new String[] {Long.toString(adapter.firstBuyer + index), line};
        Map<String, String> values =
                calls.runAll(adapter.eachBuyer, Map.of("buyer", idAndToken[0], "token", idAndToken[1]));
        return new Buyer(requireNonNull(values.get("buyer")), requireNonNull(values.get("token")), Instant.MAX);
    }

    private List<String> nextTokens(int wanted) {
        return switch (adapter.tokens) {
            case null ->
                Stream.generate(() -> UUID.randomUUID().toString())
                        .limit(wanted)
                        .toList();
            case Adapter.TokenFile file -> {
                List<String> lines = linesOf(file);
                int end = buyers.size() + wanted;
                if (lines.size() < end) {
                    throw file.source()
                            .mistake("%s has %,d tokens, and %,d are needed".formatted(file.path(), lines.size(), end));
                }
                yield lines.subList(buyers.size(), end);
            }
            case Adapter.TokenCall(Call call, Field list) -> {
                JsonNode result =
                        calls.run(call, Map.of("count", Integer.toString(Math.min(wanted, TOKENS_IN_A_CALL))), false);
                JsonNode tokens = CallRunner.requireList(call, list, result);
                if (tokens.isEmpty() || !tokens.get(0).isValueNode()) {
                    throw call.source().mistake("the list has no tokens: " + Replies.shorten(tokens.toString()));
                }
                yield tokens.valueStream().map(JsonNode::asString).toList();
            }
        };
    }

    private static List<String> linesOf(Adapter.TokenFile file) {
        try {
            // Windows programs may put a byte order mark first.
            return Files.readString(file.path())
                    .replace("\uFEFF", "")
                    .lines()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty())
                    .distinct()
                    .toList();
        } catch (IOException e) {
            throw file.source().mistake("could not read the tokens: " + e);
        }
    }
}
