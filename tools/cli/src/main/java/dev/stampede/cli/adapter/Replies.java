package dev.stampede.cli.adapter;

import dev.stampede.cli.http.Reply;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** Translates another seckill's replies into this shop's, so that one crowd and one history serve both. */
public final class Replies {

    public static final String SOLD_OUT = "sold_out";
    public static final String LIMIT_REACHED = "limit_reached";

    /** The code of a reply that the adapter has no meaning for. Its detail quotes the reply, starting with its status. */
    public static final String UNEXPECTED = "unexpected";

    private static final int QUOTED_CHARACTERS = 160;
    private static final Reply SOLD_OUT_REPLY = reply(409, Map.of("code", SOLD_OUT));
    private static final Reply LIMIT_REPLY = reply(409, Map.of("code", LIMIT_REACHED));

    private Replies() {}

    static Reply ofPurchase(Adapter.Purchase purchase, Reply reply) {
        if (!reply.connected()) {
            return reply;
        } else if (purchase.soldOut().matches(reply)) {
            return SOLD_OUT_REPLY;
        } else if (purchase.limitReached().matches(reply)) {
            return LIMIT_REPLY;
        } else if (reply.worthRepeating() || purchase.busy().matches(reply)) {
            return busy(reply);
        }
        Field idField = purchase.orderId();
        String id = idField == null ? "" : idField.textIn(reply.body());
        boolean won = purchase.won().matches(reply) && (idField == null || !id.isEmpty());
        return won ? reply(202, Map.of("id", id, "status", "accepted")) : unexpected(reply);
    }

    static Reply ofChange(Adapter.OrderChange change, Reply reply) {
        if (!reply.connected()) {
            return reply;
        } else if (reply.worthRepeating()) {
            return busy(reply);
        }
        return change.done().matches(reply) ? reply(200, Map.of()) : unexpected(reply);
    }

    static String quote(Reply reply) {
        return reply.connected()
                ? (reply.status() + " " + shorten(reply.text())).strip()
                : "no answer (" + reply.describe() + ")";
    }

    /** One short line, without the control characters that a terminal would obey. */
    static String shorten(String text) {
        String start = text.length() > QUOTED_CHARACTERS ? text.substring(0, QUOTED_CHARACTERS) + "..." : text;
        return start.replaceAll("[\\p{Cc}\\s]+", " ").strip();
    }

    private static Reply busy(Reply reply) {
        byte[] body = JsonMapper.shared().writeValueAsBytes(Map.of("code", "busy", "detail", quote(reply)));
        return Reply.of(503, Long.toString(reply.retryAfter().toSeconds()), body);
    }

    private static Reply unexpected(Reply reply) {
        return reply(422, Map.of("code", UNEXPECTED, "detail", quote(reply)));
    }

    private static Reply reply(int status, Map<String, String> body) {
        return Reply.of(status, null, JsonMapper.shared().writeValueAsBytes(body));
    }
}
