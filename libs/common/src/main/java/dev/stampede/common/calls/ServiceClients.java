package dev.stampede.chassis;

import dev.stampede.common.auth.ServiceCredential;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.calls.Services;
import dev.stampede.common.watch.RequestId;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.Optional;
import org.slf4j.MDC;
import org.springframework.http.HttpRequest;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.client.ClientHttpRequestExecution;
import org.springframework.http.client.ClientHttpResponse;
import org.springframework.http.client.JdkClientHttpRequestFactory;
import org.springframework.http.client.support.HttpRequestWrapper;
import org.springframework.web.client.RestClient;
import reactor.core.publisher.Mono;

/** Makes the clients that call other services. */
public final class ServiceClients {

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(1))
            .build();
    private final OutageLog outages = new OutageLog(ServiceClients.class);
    private final Services services;
    private final ServiceCredential credential;

    ServiceClients(Services services, ServiceCredential credential) {
        this.services = services;
        this.credential = credential;
    }

    /**
     * A client that is given paths, not full addresses. It tries one instance after another until one answers, so every
     * call made through it must be idempotent. If none answers, or the answer is a 5xx, the call throws a 503 problem.
     */
    public RestClient to(String service, Duration timeout) {
        var requests = new JdkClientHttpRequestFactory(http);
        requests.setReadTimeout(timeout);
        return RestClient.builder()
                .requestFactory(requests)
                .bufferContent((_, _) -> true)
                .defaultHeader(ServiceCredential.HEADER, credential.secret())
                .requestInterceptor((request, body, execution) -> firstAnswer(service, request, body, execution))
                .defaultStatusHandler(HttpStatusCode::is5xxServerError, (_, _) -> {
                    throw Services.notAnswering(service).asException();
                })
                .build();
    }

    private ClientHttpResponse firstAnswer(
            String service, HttpRequest request, byte[] body, ClientHttpRequestExecution execution) {
        Optional.ofNullable(MDC.get(RequestId.IN_LOGS))
                .ifPresent(id -> request.getHeaders().set(RequestId.HEADER, id));
        // The call runs on this thread. The Mono is only the form in which Failover takes it.
        return services.failover(service)
                .call(
                        instance -> Mono.fromCallable(
                                        () -> withWholeBody(execution.execute(addressedTo(instance, request), body)))
                                .doOnError(e -> outages.warn("No answer from " + service + " at " + instance, e)),
                        IOException.class::isInstance)
                .onErrorMap(
                        IOException.class, _ -> Services.notAnswering(service).asException())
                .blockOptional()
                .orElseThrow();
    }

    /** Reads the body into its buffer now, so that a reply which breaks off counts as no answer. */
    private static ClientHttpResponse withWholeBody(ClientHttpResponse response) throws IOException {
        try {
            response.getBody();
            return response;
        } catch (IOException e) {
            response.close();
            throw e;
        }
    }

    private static HttpRequest addressedTo(URI instance, HttpRequest request) {
        return new HttpRequestWrapper(request) {
            @Override
            public URI getURI() {
                return instance.resolve(request.getURI());
            }
        };
    }
}
