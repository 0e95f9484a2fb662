package dev.stampede.gateway.docs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stampede.common.calls.Services;
import dev.stampede.common.calls.Timeouts;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.netty.http.client.HttpClient;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Joins the OpenAPI documents that the services generate from their code into one. */
@RestController
class DocsController {

    private static final String DOCUMENT = "/v3/api-docs";

    private final HttpClient http;
    private final Services services;
    private final JsonMapper json;
    private final Mono<ObjectNode> document;

    DocsController(HttpClient http, Services services, JsonMapper json, Timeouts timeouts) {
        this.http = http.responseTimeout(timeouts.admin());
        this.services = services;
        this.json = json;
        // Cached, failures too, because this route has no rate limit and calls every service.
        this.document = Flux.fromIterable(services.names())
                .flatMapSequential(this::documentOf)
                .collectList()
                .map(this::join)
                .cache(Duration.ofSeconds(5));
    }

    @GetMapping(
            path = {"/docs", "/docs/"},
            produces = MediaType.TEXT_HTML_VALUE)
    Resource page() {
        return new ClassPathResource("docs.html");
    }

    @GetMapping(DOCUMENT)
    Mono<ObjectNode> document() {
        return document;
    }

    private Mono<JsonNode> documentOf(String service) {
        return services.failover(service)
                .call(this::fetchDocument, _ -> true)
                .onErrorMap(_ -> Services.notAnswering(service).asException())
                .map(json::readTree);
    }

    private Mono<String> fetchDocument(URI instance) {
        return http.get()
                .uri(instance.resolve(DOCUMENT))
                .responseContent()
                .aggregate()
                .asString(UTF_8)
                .single();
    }

    private ObjectNode join(List<JsonNode> parts) {
        ObjectNode api = json.createObjectNode()
                .put("openapi", parts.getFirst().path("openapi").asString());
        api.putObject("info")
                .put("title", "Stampede")
                .put("version", "1")
                .put("description", "Ids are strings, money is whole cents, and times are RFC 3339.");
        for (JsonNode part : parts) {
            for (String section : List.of("/paths", "/components/schemas", "/components/securitySchemes")) {
                api.withObject(section).setAll(part.withObject(section));
            }
        }
        return api;
    }
}
