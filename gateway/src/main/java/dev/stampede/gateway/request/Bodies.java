package dev.stampede.gateway.request;

import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.Problem;
import java.time.Duration;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferLimitException;
import org.springframework.core.io.buffer.DataBufferUtils;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Reads request bodies, up to a bound. */
public final class Bodies {

    private static final int MAX_BYTES = 64 * 1024;
    private static final Problem TOO_LARGE = ErrorCode.BODY_TOO_LARGE.problem(MAX_BYTES);

    /** Not Reactor Netty's requestTimeout, which keeps a request that was answered unread in memory for all that time. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private static final Problem TOO_SLOW = ErrorCode.BODY_TOO_SLOW.problem();

    /** The sender's fault, so not a 503, which could earn them more time to pay. */
    private static final Problem BROKEN = ErrorCode.BODY_CUT_SHORT.problem();

    private Bodies() {}

    /** The whole body, which may be empty; or a refusal as soon as it passes a bound, or declares that it will. */
    public static Mono<byte[]> read(long declaredBytes, Flux<DataBuffer> body) {
        if (declaredBytes > MAX_BYTES) {
            return Mono.error(TOO_LARGE::asException);
        }
        return DataBufferUtils.join(body, MAX_BYTES)
                .onErrorMap(failure -> (failure instanceof DataBufferLimitException ? TOO_LARGE : BROKEN).asException())
                .map(Bodies::toBytes)
                .timeout(PATIENCE, Mono.error(TOO_SLOW::asException))
                .defaultIfEmpty(new byte[0]);
    }

    private static byte[] toBytes(DataBuffer buffer) {
        var bytes = new byte[buffer.readableByteCount()];
        DataBufferUtils.release(buffer.read(bytes));
        return bytes;
    }
}
