package dev.stampede.gateway.reads;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A GET whose reply is the same for everybody.
 *
 * @param uri its path and query
 * @param encodings its {@code Accept-Encoding}, or ""
 */
public record Read(String uri, String encodings) {

    /** Not {@code /api/products/7}, because the catalog counts each of those as a view. */
    private static final Map<String, Pattern> URIS_BY_SERVICE = Map.of(
            "seckill", Pattern.compile("/api/sales(/\\d+|\\?limit=\\d+)?"),
            "catalog", Pattern.compile("/api/products\\?ids=[\\d,]+|/images/\\w+/[\\w-]+\\.\\w+"),
            "auth", Pattern.compile("/api/auth/demo"));

    public static Read ofSale(long saleId) {
        return new Read("/api/sales/" + saleId, "");
    }

    /** The service that answers it. Empty if its reply may not be shared. */
    Optional<String> service() {
        return URIS_BY_SERVICE.entrySet().stream()
                .filter(service -> service.getValue().matcher(uri).matches())
                .map(Map.Entry::getKey)
                .findFirst();
    }
}
