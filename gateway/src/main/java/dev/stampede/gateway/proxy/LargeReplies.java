package dev.stampede.gateway.proxy;

import dev.stampede.contracts.error.ErrorCode;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import reactor.core.publisher.Mono;

/** Bounds the memory of replies that are too large for a socket's buffer, and so stay here until their callers read them. */
final class LargeReplies {

    static final int LARGE_BYTES = 64 * 1024;

    private final Semaphore freeBytes;
    private final Duration timeToRead;

    LargeReplies(int maxBytes, Duration timeToRead) {
        this.freeBytes = new Semaphore(maxBytes);
        this.timeToRead = timeToRead;
    }

    /** A reply that declares its length is counted before it is read. */
    Mono<Void> write(long declaredBytes, Mono<DataBuffer> reply, Function<Mono<DataBuffer>, Mono<Void>> writer) {
        if (declaredBytes < LARGE_BYTES) {
            return reply.flatMap(whole -> write(whole, writer));
        }
        int bytes = Math.toIntExact(declaredBytes);
        if (!freeBytes.tryAcquire(bytes)) {
            return Mono.error(ErrorCode.TOO_MANY_LARGE_REPLIES.exception());
        }
        return reply.flatMap(whole -> writer.apply(Mono.just(whole)))
                .timeout(timeToRead)
                .doFinally(_ -> freeBytes.release(bytes));
    }

    Mono<Void> write(DataBuffer reply, Function<Mono<DataBuffer>, Mono<Void>> writer) {
        int bytes = reply.readableByteCount();
        if (bytes < LARGE_BYTES) {
            return writer.apply(Mono.just(reply));
        }
        if (!freeBytes.tryAcquire(bytes)) {
            DataBufferUtils.release(reply);
            return Mono.error(ErrorCode.TOO_MANY_LARGE_REPLIES.exception());
        }
        return writer.apply(Mono.just(reply)).timeout(timeToRead).doFinally(_ -> freeBytes.release(bytes));
    }
}
