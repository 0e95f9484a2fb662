package dev.stampede.common.calls;

import java.net.URI;
import java.time.Duration;
import java.util.Iterator;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import reactor.core.publisher.Mono;

/**
 * Sends a request to one instance of a service, and to the next instance if that fails. Each instance is tried at most
 * once. If no instance answers, the call ends with the last failure. An instance that failed is tried last by the calls
 * of the next few seconds.
 */
public final class Failover {

    /** A request that is told when its caller will stop waiting, as a {@link System#nanoTime} value. */
    public interface TimedRequest<T> {
        Mono<T> send(URI instance, long giveUpAtNanos);
    }

    private final Services services;
    private final String service;

    Failover(Services services, String service) {
        this.services = services;
        this.service = service;
    }

    /**
     * The request needs a timeout of its own.
     *
     * @param mayResend whether it is safe to send the request again after this failure. An instance that did not answer
     *     may still have done the work, so only an idempotent request is safe after every failure.
     */
    public <T> Mono<T> call(Function<URI, Mono<T>> request, Predicate<Throwable> mayResend) {
        return tryInTurn((instance, _) -> request.apply(instance), mayResend);
    }

    /**
     * For an idempotent request that must end by a deadline. Each instance gets half of the time that is left, so that
     * a frozen instance leaves time for the next. The last instance gets all of it.
     */
    public <T> Mono<T> callBefore(long deadlineNanos, TimedRequest<T> request) {
        return tryInTurn(
                (instance, isLast) -> {
                    long now = System.nanoTime();
                    long timeout = Math.max(deadlineNanos - now, 0) / (isLast ? 1 : 2);
                    return request.send(instance, now + timeout).timeout(Duration.ofNanos(timeout));
                },
                _ -> true);
    }

    private <T> Mono<T> tryInTurn(BiFunction<URI, Boolean, Mono<T>> request, Predicate<Throwable> mayResend) {
        return Mono.defer(() -> tryNext(services.instancesOf(service).iterator(), request, mayResend));
    }

    private <T> Mono<T> tryNext(
            Iterator<URI> instances, BiFunction<URI, Boolean, Mono<T>> request, Predicate<Throwable> mayResend) {
        URI instance = instances.next();
        boolean isLast = !instances.hasNext();
        return request.apply(instance, isLast).onErrorResume(failure -> {
            services.markFailed(instance);
            return !isLast && mayResend.test(failure) ? tryNext(instances, request, mayResend) : Mono.error(failure);
        });
    }
}
