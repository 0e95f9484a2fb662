package dev.stampede.gateway.usage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stampede.common.api.Json;
import dev.stampede.common.auth.ServiceCredential;
import dev.stampede.common.calls.Services;
import dev.stampede.common.usage.OwnUsage;
import dev.stampede.common.usage.ProcessUsage;
import dev.stampede.gateway.request.Callers;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.netty.http.client.HttpClient;

/** Reports CPU usage: of this gateway, and of every instance of seckill and order, which also measure Redis and MySQL. */
@RestController
class UsageController {
    record Usage(List<ProcessUsage> items) {}

    private static final Duration TIMEOUT = ProcessUsage.SAMPLE.plusSeconds(3);

    private final Callers callers;
    private final Services services;
    private final HttpClient http;
    private final Mono<Usage> sample;

    UsageController(Callers callers, Services services, OwnUsage own, HttpClient http, ServiceCredential credential) {
        this.callers = callers;
        this.services = services;
        this.http = http.headers(headers -> headers.set(ServiceCredential.HEADER, credential.secret()));
        Flux<ProcessUsage> gateway = Mono.fromCallable(own::sample)
                .subscribeOn(Schedulers.boundedElastic())
                .flatMapIterable(usages -> usages);
        // Callers share the sample that is under way, so this route needs no rate limit.
        this.sample = Flux.defer(() -> Flux.mergeSequential(gateway, usageOf("seckill"), usageOf("order")))
                .distinct(ProcessUsage::name)
                .collectList()
                .map(Usage::new)
                .cache(Duration.ZERO);
    }

    @GetMapping("/api/admin/usage")
    Mono<Usage> measure(
            @RequestHeader(name = HttpHeaders.AUTHORIZATION, required = false) @Nullable String authorization) {
        callers.requireAdmin(authorization);
        return sample;
    }

    /** Several instances of a service are told apart by their addresses. */
    private Flux<ProcessUsage> usageOf(String service) {
        List<URI> instances = services.instancesOf(service);
        return Flux.fromIterable(instances)
                .flatMap(instance -> ask(instance)
                        .map(usage -> instances.size() > 1 && usage.name().equals(service)
                                ? new ProcessUsage(service + " at " + instance.getAuthority(), usage.cores())
                                : usage));
    }

    private Flux<ProcessUsage> ask(URI instance) {
        return http.get()
                .uri(instance.resolve(ProcessUsage.PATH))
                .responseContent()
                .aggregate()
                .asString(UTF_8)
                .timeout(TIMEOUT)
                .flatMapIterable(json -> Json.readList(json, ProcessUsage.class))
                .onErrorComplete();
    }
}
