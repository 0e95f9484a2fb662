package dev.stampede.gateway.request;

import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.Problem;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.time.Duration;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferLimitException;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.core.io.buffer.DefaultDataBufferFactory;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerRequest;

/** Reads request bodies, up to a bound. */
public final class Bodies {

    private static final int MAX_BYTES = 64 * 1024;
    private static final Problem TOO_LARGE = ErrorCode.BODY_TOO_LARGE.problem(MAX_BYTES);

    /** Reactor Netty's requestTimeout is not used: it keeps a request in memory for this long if its body is never read. */
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    private static final Problem TOO_SLOW = ErrorCode.BODY_TOO_SLOW.problem();

    /** A 400 and not a 503, because a buyer who gets a 503 for a payment code is given more time to pay. */
    private static final Problem BROKEN = ErrorCode.BODY_CUT_SHORT.problem();

    private static final Mono<byte[]> NO_BODY = Mono.just(new byte[0]);

    private Bodies() {}

    /** For a route that Reactor Netty serves without Spring. A request without a body costs no timer. */
    public static Mono<byte[]> read(HttpServerRequest request) {
        HttpHeaders headers = request.requestHeaders();
        long declaredBytes = Long.parseLong(headers.get(HttpHeaderNames.CONTENT_LENGTH, "0"));
        if (declaredBytes == 0 && !headers.contains(HttpHeaderNames.TRANSFER_ENCODING)) {
            return NO_BODY;
        }
        return read(declaredBytes, request.receive().asByteArray().map(DefaultDataBufferFactory.sharedInstance::wrap));
    }

    /** The whole body, which may be empty. Fails as soon as the body is too slow or too large, or declares a size that is. */
    public static Mono<byte[]> read(long declaredBytes, Flux<DataBuffer> body) {
        if (declaredBytes > MAX_BYTES) {
            return Mono.error(TOO_LARGE::asException);
        }
        return DataBufferUtils.join(body, MAX_BYTES)
                .onErrorMap(failure -> (failure instanceof DataBufferLimitException ? TOO_LARGE : BROKEN).asException())
                .map(Bodies::toBytes)
                .timeout(TIMEOUT, Mono.error(TOO_SLOW::asException))
                .defaultIfEmpty(new byte[0]);
    }

    private static byte[] toBytes(DataBuffer buffer) {
        var bytes = new byte[buffer.readableByteCount()];
        DataBufferUtils.release(buffer.read(bytes));
        return bytes;
    }
}
