package dev.stampede.cli.visitors;

import dev.stampede.cli.http.Reply;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Counts the visitors' requests by route, and those that failed by route and cause. Safe for many threads. */
public final class RequestCounts {

    /** A row number, a time id or a bundle's version. */
    private static final Pattern ID = Pattern.compile("(?<=[/=-])(\\d+|[0-9a-f]{16,})(?=[/.?]|$)");

    private final Map<String, Long> byRoute = new ConcurrentHashMap<>();
    private final Map<String, Long> failures = new ConcurrentHashMap<>();

    /** A 409 is an answer, such as "sold out", and the checker judges whether it is true. */
    void add(String request, Reply reply) {
        String route = ID.matcher(request).replaceAll("{id}");
        byRoute.merge(route, 1L, Long::sum);
        if (!reply.succeeded() && reply.status() != 409) {
            String cause = reply.connected()
                    ? reply.status() + " " + reply.body().at("/errors/0/code").asString(reply.code())
                    : reply.describe();
            failures.merge(route + ": " + cause, 1L, Long::sum);
        }
    }

    public Map<String, Long> byRoute() {
        return new TreeMap<>(byRoute);
    }

    public Map<String, Long> failures() {
        return new TreeMap<>(failures);
    }
}
