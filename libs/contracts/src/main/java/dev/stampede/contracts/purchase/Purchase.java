package dev.stampede.contracts.purchase;

import static com.fasterxml.jackson.annotation.JsonFormat.Shape.STRING;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Base64;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * What a buyer asks for. Ids are strings in JSON, because Lua's numbers would lose digits.
 *
 * @param id also the id of the ticket and of the order, if the purchase is accepted
 * @param key the idempotency key: a repeat with the same key gets the same ticket
 * @param waitInLine whether the buyer wants a place in the line, if no unit is free
 * @param tokenPayload the middle part of the buyer's token, which the gateway has checked
 */
public record Purchase(
        String id,
        @JsonFormat(shape = STRING) long saleId,
        @JsonFormat(shape = STRING) long buyerId,
        String key,
        int quantity,
        @JsonProperty("wait") boolean waitInLine,
        @Nullable String requestId,
        @Nullable String tokenPayload) {

    /** Seckill takes a list of at most {@link #MAX_BATCH_SIZE} purchases here. For speed, this route has no interface. */
    public static final String PATH = "/internal/purchases";

    public static final int MAX_BATCH_SIZE = 1000;

    /** The token's claims, for a rule about who may buy. */
    public JsonNode claims() {
        return JsonMapper.shared().readTree(Base64.getUrlDecoder().decode(requireNonNull(tokenPayload)));
    }

    public Purchase withoutToken() {
        return new Purchase(id, saleId, buyerId, key, quantity, waitInLine, requestId, null);
    }

    public Purchase withRequestId(String other) {
        return new Purchase(id, saleId, buyerId, key, quantity, waitInLine, other, tokenPayload);
    }
}
