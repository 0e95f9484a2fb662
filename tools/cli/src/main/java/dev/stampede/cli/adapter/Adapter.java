package dev.stampede.cli.adapter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.stampede.cli.terminal.Durations;
import dev.stampede.cli.terminal.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** An adapter's file, read and checked whole before anything is sent. {@code docs/grading.md} describes its parts. */
public final class Adapter {

    private static final List<String> BUILT_IN = List.of("plain", "hmdp", "stampede");
    private static final int MAX_KILOBYTES = 100;

    /** {@code orderId} is null if a win does not name its order. */
    record Purchase(
            HttpTemplate request,
            Condition won,
            @Nullable Field orderId,
            Condition soldOut,
            Condition limitReached,
            Condition busy) {}

    /** {@code nextPage} is null if one reply has all the orders. */
    record Orders(
            Call call,
            Field list,
            Field orderId,
            Field buyer,
            @Nullable Field nextPage) {}

    /** A cancellation or a payment. */
    record OrderChange(HttpTemplate request, Condition done) {}

    /** Either a call with the place of its list, or a file. */
    sealed interface Tokens {}

    record TokenCall(Call call, Field list) implements Tokens {}

    record TokenFile(YamlNode source, Path path) implements Tokens {}

    final String mysqlUrl;
    final String redisUrl;
    final Duration lag;
    final long firstBuyer;
    final List<Call> setup;
    final @Nullable Tokens tokens;
    final List<Call> eachBuyer;
    final List<Call> sale;
    final List<Call> expiringSale;
    final List<Call> close;
    final Purchase purchase;
    final Orders orders;
    final @Nullable OrderChange cancel;
    final @Nullable OrderChange pay;

    /** {@code name} is a file, or one of the built-in adapters. */
    public static Adapter read(String name, Map<String, String> environment) {
        Path file = Path.of(name);
        try {
            // The launcher is a file called stampede.
            if (!BUILT_IN.contains(name) && Files.isRegularFile(file)) {
                Failure.when(Files.size(file) > MAX_KILOBYTES << 10, name + " is over " + MAX_KILOBYTES + " KB");
                return new Adapter(YamlNode.parse(name, Files.readString(file)), file, environment);
            }
            String builtIn = name.toLowerCase(Locale.ROOT).replaceFirst("\\.ya?ml$", "");
            Failure.when(
                    !BUILT_IN.contains(builtIn),
                    "--adapter names no file: " + name + ". Built in are " + String.join(", ", BUILT_IN) + ".");
            try (InputStream bytes =
                    requireNonNull(Adapter.class.getResourceAsStream("/adapters/" + builtIn + ".yaml"))) {
                return new Adapter(
                        YamlNode.parse(builtIn + ".yaml", new String(bytes.readAllBytes(), UTF_8)), file, environment);
            }
        } catch (CharacterCodingException e) {
            throw new Failure(name + " is not UTF-8. Save it as UTF-8.");
        } catch (IOException e) {
            throw new Failure("could not read " + name + ": " + e);
        }
    }

    private Adapter(YamlNode root, Path file, Map<String, String> environment) {
        root.allowOnly(List.of(
                "mysql",
                "redis",
                "lag",
                "firstBuyer",
                "setup",
                "tokens",
                "eachBuyer",
                "sale",
                "expiringSale",
                "close",
                "purchase",
                "orders",
                "cancel",
                "pay"));
        var shared = new Template.Scope(new TreeSet<>(), environment);
        mysqlUrl = root.find("mysql")
                .map(url -> new Template(url, shared).fill(Map.of()))
                .orElse("");
        redisUrl = root.find("redis")
                .map(url -> new Template(url, shared).fill(Map.of()))
                .orElse("");
        lag = root.find("lag").map(Adapter::duration).orElse(Duration.ofSeconds(10));
        firstBuyer = root.find("firstBuyer").map(Adapter::number).orElse(1L);
        setup = Call.allOf(root, "setup", shared);
        tokens = root.find("tokens")
                .map(node -> tokens(node, file, shared.with("count")))
                .orElse(null);
        eachBuyer = Call.allOf(root, "eachBuyer", shared.with("buyer", "token"));
        sale = saleCalls(root.get("sale"), shared.with("stock", "start", "end"));
        expiringSale = root.find("expiringSale")
                .map(node -> saleCalls(node, shared.with("stock", "start", "end", "payWithin")))
                .orElse(List.of());
        close = Call.allOf(root, "close", shared.with("sale"));
        purchase = purchase(root.get("purchase"), shared.with("sale", "buyer", "token", "key"));
        orders = orders(root.get("orders"), shared.with("sale", "page"));
        var ofOrder = shared.with("sale", "buyer", "token", "order");
        cancel = root.find("cancel").map(node -> orderChange(node, ofOrder)).orElse(null);
        pay = root.find("pay").map(node -> orderChange(node, ofOrder)).orElse(null);
    }

    /** How long after a win its order may still be missing from the list. */
    public Duration lag() {
        return lag;
    }

    public boolean sendsKeys() {
        return purchase.request().uses("key");
    }

    public boolean canCancel() {
        return cancel != null;
    }

    public boolean canExpire() {
        return !expiringSale.isEmpty() && pay != null;
    }

    public boolean hasMysql() {
        return !mysqlUrl.isEmpty();
    }

    private static Tokens tokens(YamlNode node, Path file, Template.Scope scope) {
        if (node.find("file").isEmpty()) {
            return new TokenCall(Call.of(node, scope, "list", "file"), Field.of(node.textOr("list", "")));
        }
        node.allowOnly(List.of("file"));
        return new TokenFile(node, file.resolveSibling(new Template(node.get("file"), scope).fill(Map.of())));
    }

    private static List<Call> saleCalls(YamlNode node, Template.Scope scope) {
        List<Call> calls =
                node.list().stream().map(call -> Call.of(call, scope)).toList();
        if (!scope.names().contains("sale")) {
            throw node.mistake("one of these calls must save the sale's id, as in 'save: {sale: id}'");
        }
        return calls;
    }

    private static Purchase purchase(YamlNode node, Template.Scope scope) {
        node.allowOnly(List.of("request", "headers", "body", "won", "orderId", "soldOut", "limitReached", "busy"));
        return new Purchase(
                HttpTemplate.of(node, scope),
                Condition.of(node.get("won")),
                optionalField(node, "orderId"),
                Condition.of(node.get("soldOut")),
                node.find("limitReached").map(Condition::of).orElse(Condition.NEVER),
                node.find("busy").map(Condition::of).orElse(Condition.NEVER));
    }

    private static Orders orders(YamlNode node, Template.Scope scope) {
        return new Orders(
                Call.of(node, scope, "list", "orderId", "buyer", "nextPage"),
                Field.of(node.textOr("list", "")),
                Field.of(node.textOr("orderId", "orderId")),
                Field.of(node.textOr("buyer", "buyer")),
                optionalField(node, "nextPage"));
    }

    private static OrderChange orderChange(YamlNode node, Template.Scope scope) {
        node.allowOnly(List.of("request", "headers", "body", "done"));
        return new OrderChange(
                HttpTemplate.of(node, scope),
                node.find("done").map(Condition::of).orElse(Condition.SUCCEEDED));
    }

    private static @Nullable Field optionalField(YamlNode node, String key) {
        return node.find(key).map(path -> Field.of(path.text())).orElse(null);
    }

    private static Duration duration(YamlNode node) {
        try {
            return Durations.parseOrSeconds("lag", node.text());
        } catch (Failure e) {
            throw node.mistake(String.valueOf(e.getMessage()));
        }
    }

    private static long number(YamlNode node) {
        if (!node.text().matches("\\d{1,18}")) {
            throw node.mistake("expected a whole number, not '" + node.text() + "'");
        }
        return Long.parseLong(node.text());
    }
}
