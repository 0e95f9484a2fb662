package dev.stampede.gateway.reads;

import dev.stampede.common.api.Gzip;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A GET whose reply is the same for everybody.
 *
 * @param uri its path and query
 * @param gzip whether the caller accepts a compressed reply
 */
public record Read(String uri, boolean gzip) {

    /** Not {@code /api/products/7}, because the catalog counts each of those as a view. */
    private static final Map<String, Pattern> URIS_BY_SERVICE = Map.of(
            "seckill", Pattern.compile("/api/sales(/\\d+|\\?limit=1)?"),
            "catalog", Pattern.compile("/api/products\\?ids=[\\d,]+|/images/\\w+/[\\w-]+\\.\\w+"),
            "auth", Pattern.compile("/api/auth/demo"));

    public static final Read TIMETABLE = new Read("/api/sales", false);

    public static Read ofSale(long saleId) {
        return new Read("/api/sales/" + saleId, false);
    }

    static Read of(String uri, @Nullable String acceptEncoding) {
        return new Read(uri, acceptEncoding != null && Gzip.isAcceptedBy(acceptEncoding));
    }

    /** The service that answers it. Empty if its reply may not be shared. */
    Optional<String> service() {
        return URIS_BY_SERVICE.entrySet().stream()
                .filter(service -> service.getValue().matcher(uri).matches())
                .map(Map.Entry::getKey)
                .findFirst();
    }
}
