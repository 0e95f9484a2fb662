package dev.stampede.common.catalog;

import dev.stampede.common.api.Ids;
import dev.stampede.common.api.Problem;
import java.util.List;

/** The query parameter {@code ids}, which names some products. */
public final class ProductIds {
    private static final int MAX_IDS = 200;

    private ProductIds() {}

    /** Each id once. A malformed list ends the request as a 400. */
    public static List<Long> parse(List<String> ids) {
        if (ids.size() > MAX_IDS || !ids.stream().allMatch(Ids::isNumber)) {
            throw Problem.of(400, "ids must be up to " + MAX_IDS + " product ids, separated by commas.")
                    .asException();
        }
        return ids.stream().map(Long::valueOf).distinct().toList();
    }
}
