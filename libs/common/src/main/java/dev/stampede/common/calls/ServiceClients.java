package dev.stampede.common.calls;

import static java.util.Objects.requireNonNull;

import dev.stampede.common.api.RequestId;
import dev.stampede.common.auth.ServiceCredential;
import dev.stampede.contracts.ServedBy;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.Optional;
import org.slf4j.MDC;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpRequest;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.MediaType;
import org.springframework.http.client.ClientHttpRequestExecution;
import org.springframework.http.client.ClientHttpResponse;
import org.springframework.http.client.JdkClientHttpRequestFactory;
import org.springframework.http.client.support.HttpRequestWrapper;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.support.RestClientAdapter;
import org.springframework.web.service.invoker.HttpServiceProxyFactory;
import reactor.core.publisher.Mono;

/**
 * Makes a client from an interface in {@code contracts}. A client blocks. It tries one instance after another until one
 * answers, so every call must be idempotent. If none answers, or the answer is a 5xx, the call throws a 503 problem.
 */
public final class ServiceClients {

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(1))
            .build();
    private final OutageLog outages = new OutageLog(ServiceClients.class);
    private final Services services;
    private final ServiceCredential credential;
    private final Timeouts timeouts;

    ServiceClients(Services services, ServiceCredential credential, Timeouts timeouts) {
        this.services = services;
        this.credential = credential;
        this.timeouts = timeouts;
    }

    /** For calls that a shopper may be waiting for. */
    public <T> T create(Class<T> api) {
        return create(api, timeouts.request());
    }

    public <T> T create(Class<T> api, Duration timeout) {
        String service = requireNonNull(api.getAnnotation(ServedBy.class)).value();
        return HttpServiceProxyFactory.builderFor(RestClientAdapter.create(restClient(service, timeout)))
                .build()
                .createClient(api);
    }

    private RestClient restClient(String service, Duration timeout) {
        var requests = new JdkClientHttpRequestFactory(http);
        requests.setReadTimeout(timeout);
        return RestClient.builder()
                .requestFactory(requests)
                .bufferContent((_, _) -> true)
                .defaultHeader(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_JSON_VALUE)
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
        // Failover also serves the gateway, so it takes a Mono. This one runs on the calling thread.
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
