package dev.stampede.gateway.purchase;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.stampede.common.api.BadInput;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.purchase.PurchaseRequest;
import dev.stampede.gateway.request.Bodies;
import io.netty.handler.codec.http.HttpHeaderNames;
import org.springframework.core.io.buffer.DefaultDataBufferFactory;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** Reads a purchase's optional body. */
@Component
class PurchaseBodies {

    private static final Mono<PurchaseRequest> NO_BODY = Mono.just(PurchaseRequest.DEFAULT);

    private final JsonMapper json;

    PurchaseBodies(JsonMapper json) {
        this.json = json;
    }

    private static boolean isAbsent(HttpServerRequest request) {
        var headers = request.requestHeaders();
        return !headers.contains(HttpHeaderNames.TRANSFER_ENCODING)
                && headers.get(HttpHeaderNames.CONTENT_LENGTH, "0").equals("0");
    }

    /** As JSON whatever the {@code Content-Type}, since {@code curl -d} and load tools rarely set it. */
    Mono<PurchaseRequest> read(HttpServerRequest request) {
        if (isAbsent(request)) {
            return NO_BODY;
        }
        long declared = Long.parseLong(request.requestHeaders().get(HttpHeaderNames.CONTENT_LENGTH, "0"));
        return Bodies.read(declared, request.receive().asByteArray().map(DefaultDataBufferFactory.sharedInstance::wrap))
                .map(this::parse);
    }

    private PurchaseRequest parse(byte[] bytes) {
        if (new String(bytes, UTF_8).isBlank()) {
            return PurchaseRequest.DEFAULT;
        }
        try {
            PurchaseRequest body =
                    requireNonNullElse(json.readValue(bytes, PurchaseRequest.class), PurchaseRequest.DEFAULT);
            if (body.units() < 1 || body.units() > PurchaseRequest.MAX_QUANTITY) {
                throw ErrorCode.NOT_BETWEEN.exception("quantity", 1, PurchaseRequest.MAX_QUANTITY);
            }
            if (body.wouldWait() && body.units() != 1) {
                throw ErrorCode.LINE_IS_FOR_ONE_UNIT.exception();
            }
            return body;
        } catch (JacksonException e) {
            throw BadInput.of(e).asException();
        }
    }
}
