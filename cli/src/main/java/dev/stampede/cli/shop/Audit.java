package dev.stampede.cli.shop;

import java.util.List;
import tools.jackson.databind.JsonNode;

/** The shop's own account of one sale, in units. */
public record Audit(
        String saleId,
        boolean ok,
        boolean atRest,
        long total,
        long available,
        long queued,
        long unpaid,
        long paid,
        List<String> problems) {

    static Audit of(String saleId, JsonNode json) {
        return new Audit(
                saleId,
                json.required("ok").asBoolean(),
                json.required("atRest").asBoolean(),
                json.required("total").asLong(),
                json.required("available").asLong(),
                json.required("queued").asLong(),
                json.required("unpaid").asLong(),
                json.required("paid").asLong(),
                json.required("problems").valueStream().map(JsonNode::asString).toList());
    }

    /** True once every accepted purchase has reached MySQL and nothing moves. */
    public boolean settled() {
        return atRest && queued == 0;
    }

    public String describe() {
        var text = new StringBuilder("sale %s %s: total %,d, available %,d, queued %,d, unpaid %,d, paid %,d"
                .formatted(saleId, ok ? "holds" : "FAILS", total, available, queued, unpaid, paid));
        if (!atRest) {
            text.append(" (still moving)");
        }
        problems.forEach(problem -> text.append("\n    ").append(problem));
        return text.toString();
    }
}
