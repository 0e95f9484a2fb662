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
     * A client that takes paths, and tries one instance after another until one answers; so every call made through it
     * must be safe to repeat. If none does, or the answer is a 5xx, the caller's own request ends as a 503.
     */
    public RestClient to(String service, Duration timeout) {
        var requests = new JdkClientHttpRequestFactory(http);
        requests.setReadTimeout(timeout);
        return RestClient.builder()
                .requestFactory(requests)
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
        for (URI instance : services.instancesOf(service)) {
            try {
                var addressed = new HttpRequestWrapper(request) {
                    @Override
                    public URI getURI() {
                        return instance.resolve(request.getURI());
                    }
                };
                return execution.execute(addressed, body);
            } catch (IOException e) {
                services.avoid(instance);
                outages.warn("No answer from " + service + " at " + instance, e);
            }
        }
        throw Services.notAnswering(service).asException();
    }
}
