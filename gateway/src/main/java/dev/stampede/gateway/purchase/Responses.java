package dev.stampede.gateway.purchase;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.stampede.common.api.IdempotencyKey;
import dev.stampede.common.api.Json;
import dev.stampede.common.api.RequestId;
import dev.stampede.common.metrics.Meters;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.Problem;
import dev.stampede.contracts.purchase.Purchase;
import dev.stampede.contracts.purchase.PurchaseResult;
import dev.stampede.contracts.purchase.Ticket;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerResponse;

/** Writes the HTTP response to a purchase. */
final class Responses {
    private record RefusalBody(
            @JsonUnwrapped Problem problem, @Nullable List<Ticket> tickets) {}

    /** Most of a crowd gets a refusal that is only a code, so each of those is encoded once. */
    private static final Map<ErrorCode, byte[]> PLAIN_BODIES = new ConcurrentHashMap<>();

    private Responses() {}

    static Mono<Void> send(HttpServerResponse response, Purchase purchase, PurchaseResult result) {
        response.header(RequestId.HEADER, requireNonNullElse(purchase.requestId(), purchase.id()));
        return switch (result) {
            case PurchaseResult.Accepted accepted -> write(response, 202, Json.writeBytes(accepted.ticket()));
            case PurchaseResult.Refused refused -> {
                if (refused.status() == 429 || refused.status() == 503) {
                    response.header(HttpHeaders.RETRY_AFTER, Long.toString(refused.retryAfterSeconds()));
                }
                if (refused.status() == 503) {
                    // The gateway may have made the key, and the buyer needs it to repeat the purchase safely.
                    response.header(IdempotencyKey.HEADER, purchase.key());
                }
                yield write(response, refused.status(), bodyOf(refused));
            }
        };
    }

    /** For a request that never became a purchase. */
    static Mono<Void> send(HttpServerResponse response, Problem problem) {
        Meters.refusal(problem.code());
        if (problem.status() == 401) {
            response.header(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        } else if (problem.status() == 405) {
            response.header(HttpHeaders.ALLOW, "POST");
        }
        return write(response, problem.status(), Json.writeBytes(problem));
    }

    private static byte[] bodyOf(PurchaseResult.Refused refused) {
        if (refused.tickets() == null && refused.code().placeholders().isEmpty()) {
            return PLAIN_BODIES.computeIfAbsent(refused.code(), code -> Json.writeBytes(code.problem()));
        }
        return Json.writeBytes(new RefusalBody(Problem.of(refused.error()), refused.tickets()));
    }

    private static Mono<Void> write(HttpServerResponse response, int status, byte[] body) {
        String type = status == 202 ? MediaType.APPLICATION_JSON_VALUE : MediaType.APPLICATION_PROBLEM_JSON_VALUE;
        return response.status(status)
                .header(HttpHeaderNames.CONTENT_TYPE, type)
                .sendObject(Unpooled.wrappedBuffer(body))
                .then();
    }
}
