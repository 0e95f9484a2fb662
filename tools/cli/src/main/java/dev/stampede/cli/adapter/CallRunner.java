package dev.stampede.cli.adapter;

import dev.stampede.cli.http.Http;
import dev.stampede.cli.http.Reply;
import dev.stampede.cli.http.Retry;
import dev.stampede.cli.terminal.Failure;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** Makes an adapter's calls, and keeps what its {@code setup} has saved. Safe for many threads. */
final class CallRunner implements AutoCloseable {

    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Adapter adapter;
    private final Http http;
    private final Map<String, String> saved = new ConcurrentHashMap<>();
    private @Nullable Database database;
    private @Nullable RedisConnection redis;

    CallRunner(Adapter adapter, Http http) {
        this.adapter = adapter;
        this.http = http;
    }

    void setUp() {
        saved.putAll(runAll(adapter.setup, Map.of()));
    }

    /** These values, and those of the setup. */
    Map<String, String> withSaved(Map<String, String> values) {
        var all = new HashMap<>(saved);
        all.putAll(values);
        return all;
    }

    /** Returns the given values, and those that the calls have saved. */
    Map<String, String> runAll(List<Call> calls, Map<String, String> given) {
        var values = new HashMap<>(given);
        for (Call call : calls) {
            JsonNode result = run(call, values, false);
            call.saves().forEach((name, field) -> values.put(name, require(call, field, result)));
        }
        return values;
    }

    /** With {@code mayBeGone}, a 404 gives a missing node. */
    JsonNode run(Call call, Map<String, String> values, boolean mayBeGone) {
        Map<String, String> all = withSaved(values);
        try {
            return switch (call.kind()) {
                case Call.Request(HttpTemplate request) -> {
                    Reply reply = send(call, request, values);
                    if (mayBeGone && reply.status() == 404) {
                        yield MissingNode.getInstance();
                    }
                    Failure.when(
                            !reply.succeeded(),
                            "%s %s got %s"
                                    .formatted(request.method(), request.path().fill(all), Replies.quote(reply)));
                    yield reply.body().isMissingNode() ? JsonMapper.shared().valueToTree(reply.text()) : reply.body();
                }
                case Call.Sql(Template statement) ->
                    database().run(statement.fill(all, _ -> "?"), statement.arguments(all));
                case Call.Redis(List<Template> words) -> {
                    redis().run(words.stream().map(word -> word.fill(all)).toList());
                    yield MissingNode.getInstance();
                }
            };
        } catch (Failure e) {
            throw call.source().mistake(String.valueOf(e.getMessage()));
        }
    }

    static String require(Call call, Field field, JsonNode result) {
        String text = field.textIn(result);
        if (text.isEmpty()) {
            throw call.source()
                    .mistake("there is no '%s' in %s".formatted(field.path(), Replies.shorten(result.toString())));
        }
        return text;
    }

    static JsonNode requireList(Call call, Field field, JsonNode result) {
        if (!field.in(result).isArray()) {
            throw call.source()
                    .mistake("there is no list at '%s' in %s"
                            .formatted(field.path(), Replies.shorten(result.toString())));
        }
        return field.in(result);
    }

    private Reply send(Call call, HttpTemplate request, Map<String, String> values) {
        Instant giveUpAt = Instant.now().plus(PATIENCE);
        Supplier<Reply> patiently = () -> Retry.QUICKLY.send(
                _ -> request.send(http, withSaved(values)),
                reply -> reply.worthRepeating() && Instant.now().isBefore(giveUpAt));
        Reply reply = patiently.get();
        if (reply.status() != 401 || adapter.setup.isEmpty() || adapter.setup.contains(call)) {
            return reply;
        }
        // The login from the setup has run out.
        setUp();
        return patiently.get();
    }

    synchronized Database database() {
        if (database == null) {
            database = new Database(adapter.mysqlUrl);
        }
        return database;
    }

    private synchronized RedisConnection redis() {
        if (redis == null) {
            redis = new RedisConnection(adapter.redisUrl);
        }
        return redis;
    }

    @Override
    public synchronized void close() {
        if (database != null) {
            database.close();
        }
        if (redis != null) {
            redis.close();
        }
    }
}
