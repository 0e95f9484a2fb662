package dev.stampede.cli.soak.history;

import dev.stampede.cli.http.Reply;
import java.util.LinkedHashMap;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * What the checker needs of a reply.
 *
 * @param status 0 if the connection broke
 * @param code the refusal's code; empty for a success
 * @param statusById the tickets or the order that the reply shows
 */
public record Answer(int status, String code, String detail, boolean hasRetryAfter, Map<String, String> statusById) {
    public static Answer of(Reply reply) {
        JsonNode body = reply.body();
        var shown = new LinkedHashMap<String, String>();
        if (body.has("id")) {
            addTo(shown, body);
        } else {
            body.path(reply.succeeded() ? "items" : "tickets").forEach(ticket -> addTo(shown, ticket));
        }
        // A long outage repeats the same texts many thousands of times, so only one copy of each is kept.
        String code = reply.succeeded() ? "" : reply.code().intern();
        String detail = body.path("detail").asString("").intern();
        return new Answer(reply.status(), code, detail, reply.hasRetryAfter(), Map.copyOf(shown));
    }

    public boolean succeeded() {
        return status / 100 == 2;
    }

    /** True if the request was put off, or its outcome is unknown. */
    public boolean worthRepeating() {
        return Reply.isWorthRepeating(status);
    }

    public boolean is(String wantedCode) {
        return code.equals(wantedCode);
    }

    /** Of the one ticket or order that a successful purchase or checkout shows. */
    public String id() {
        return statusById.keySet().iterator().next();
    }

    public String describe() {
        return (status == 0 ? "no answer" : Integer.toString(status))
                + (code.isEmpty() ? "" : " " + code)
                + (statusById.isEmpty() ? "" : " " + statusById)
                + (status == 0 || status >= 500 ? " (" + detail + ")" : "");
    }

    private static void addTo(Map<String, String> shown, JsonNode item) {
        if (item.has("id") && item.has("status")) {
            shown.put(item.path("id").asString(), item.path("status").asString().intern());
        }
    }
}
