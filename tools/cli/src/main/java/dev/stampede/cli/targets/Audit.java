package dev.stampede.cli.targets;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;

/**
 * The shop's own account of one sale, in units.
 *
 * @param gone in refunded orders whose goods did not come back
 * @param waiting buyers in the line
 * @param payments orders whose payment was started
 * @param paymentsChecked how many of those this audit compared with the provider's records
 */
public record Audit(
        String saleId,
        boolean ok,
        boolean atRest,
        long total,
        long available,
        long queued,
        long unpaid,
        long paid,
        long gone,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) long waiting,
        long payments,
        long paymentsChecked,
        List<String> problems) {

    /** True once every accepted purchase has reached MySQL and nothing moves. */
    public boolean settled() {
        return atRest && queued == 0;
    }

    public String describe() {
        var text = new StringBuilder("sale %s %s: total %,d, available %,d, queued %,d, unpaid %,d, paid %,d"
                .formatted(saleId, ok ? "holds" : "FAILS", total, available, queued, unpaid, paid));
        if (gone > 0) {
            text.append(", gone %,d".formatted(gone));
        }
        if (waiting > 0) {
            text.append("; %,d waiting".formatted(waiting));
        }
        if (payments > 0) {
            text.append("; %,d of %,d payments checked against the provider".formatted(paymentsChecked, payments));
        }
        if (!atRest) {
            text.append(" (still moving)");
        }
        problems.forEach(problem -> text.append("\n    ").append(problem));
        return text.toString();
    }
}
