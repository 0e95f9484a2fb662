package dev.stampede.cli.history;

import dev.stampede.cli.http.Reply;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * What the checker needs of a reply.
 *
 * @param status 0 if the connection broke
 * @param code the refusal's code; empty for a success
 * @param cause the code that says why, or without one the English detail
 * @param putOff true if the reply only means "try again"
 * @param hasPosition whether it is a ticket with a position in line, which tickets get at the sale's start
 * @param statusById the tickets or the order that the reply shows
 */
public record Answer(
        int status,
        String code,
        String cause,
        boolean putOff,
        boolean hasRetryAfter,
        boolean hasPosition,
        Map<String, String> statusById) {

    public static Answer of(Reply reply) {
        JsonNode body = reply.body();
        var shown = new HashMap<String, String>();
        for (JsonNode item : body.has("id") ? List.of(body) : body.path(reply.succeeded() ? "items" : "tickets")) {
            if (item.has("id") && item.has("status")) {
                shown.put(
                        item.path("id").asString(),
                        item.path("status").asString().intern());
            }
        }
        // A long outage repeats the same texts many thousands of times, so only one copy of each is kept.
        return new Answer(
                reply.status(),
                reply.succeeded() ? "" : reply.code().intern(),
                body.at("/errors/0/code")
                        .asString(body.path("detail").asString(""))
                        .intern(),
                reply.worthRepeating(),
                reply.hasRetryAfter(),
                body.hasNonNull("position"),
                Map.copyOf(shown));
    }

    /** A 202 of which only the ticket's id was read, so that its status is not known. */
    public static Answer accepted(String ticketId) {
        return new Answer(202, "", "", false, false, false, Map.of(ticketId, "accepted"));
    }

    public boolean succeeded() {
        return status / 100 == 2;
    }

    public boolean is(String wantedCode) {
        return code.equals(wantedCode);
    }

    /** Of the one ticket or order that a successful purchase or checkout shows. */
    public String id() {
        return statusById.keySet().iterator().next();
    }

    /** Empty if the reply does not show that ticket. */
    public String statusOf(String ticketId) {
        return statusById.getOrDefault(ticketId, "");
    }

    /** Whether it says that the ticket has or had its units. */
    public boolean showsUnitsOf(String ticketId) {
        return List.of("reserved", "ordered", "released", "failed").contains(statusOf(ticketId));
    }

    public String describe() {
        return (status == 0 ? "no answer" : Integer.toString(status))
                + (code.isEmpty() ? "" : " " + code)
                + (statusById.isEmpty() ? "" : " " + statusById)
                + (cause.isEmpty() || status == 409 ? "" : " (" + cause + ")");
    }
}
