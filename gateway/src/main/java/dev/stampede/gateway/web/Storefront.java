package dev.stampede.gateway.web;

import com.google.common.hash.Hashing;
import dev.stampede.common.api.Gzip;
import dev.stampede.contracts.error.ErrorCode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import org.springframework.core.io.Resource;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.reactive.config.ResourceHandlerRegistry;
import org.springframework.web.reactive.config.WebFluxConfigurer;
import reactor.core.publisher.Mono;

/** Serves the {@link Site}, and under {@code /web} each file of {@code web/src} as it is. */
@RestController
class Storefront implements WebFluxConfigurer {

    /** Only pictures may come from elsewhere, since an admin can give a product any address for one. */
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; "
            + "img-src 'self' http: https:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
            + "frame-ancestors 'none'; require-trusted-types-for 'script'";

    private static final CacheControl FOR_EVER =
            CacheControl.maxAge(Duration.ofDays(365)).immutable();

    private final SiteSource source;

    Storefront(SiteSource source) {
        this.source = source;
    }

    @GetMapping("/")
    Mono<ResponseEntity<byte[]>> page(
            @RequestHeader(name = HttpHeaders.ACCEPT_ENCODING, defaultValue = "") String encodings) {
        var reply = ResponseEntity.ok()
                .cacheControl(CacheControl.noCache())
                .header("Content-Security-Policy", POLICY)
                .header("Referrer-Policy", "no-referrer");
        return source.site().map(site -> send(reply, site.page(), encodings));
    }

    @GetMapping("/web/bundle-{version}/{*path}")
    Mono<ResponseEntity<byte[]>> bundle(
            @PathVariable String version,
            @PathVariable String path,
            @RequestHeader(name = HttpHeaders.ACCEPT_ENCODING, defaultValue = "") String encodings) {
        return source.site().map(site -> {
            Site.File file = site.bundle().get(path.replaceFirst("^/", ""));
            if (file == null) {
                throw ErrorCode.NOT_FOUND.exception();
            }
            // During an upgrade, the page may have come from a gateway with another version.
            var reply = ResponseEntity.ok()
                    .cacheControl(version.equals(site.version()) ? FOR_EVER : CacheControl.noStore());
            return send(reply, file, encodings);
        });
    }

    @Override
    public void addResourceHandlers(ResourceHandlerRegistry registry) {
        registry.addResourceHandler("/web/**")
                .addResourceLocations(source.location())
                .setCacheControl(CacheControl.noCache())
                // Every build gives its files the same date, so only their content tells them apart.
                .setUseLastModified(false)
                .setEtagGenerator(Storefront::checksum);
    }

    private static ResponseEntity<byte[]> send(ResponseEntity.BodyBuilder reply, Site.File file, String encodings) {
        reply.contentType(file.type()).varyBy(HttpHeaders.ACCEPT_ENCODING).header("X-Content-Type-Options", "nosniff");
        return Gzip.isAcceptedBy(encodings)
                ? reply.header(HttpHeaders.CONTENT_ENCODING, "gzip").body(file.gzipped())
                : reply.body(file.plain());
    }

    private static String checksum(Resource file) {
        try {
            return Hashing.crc32c().hashBytes(file.getContentAsByteArray()).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
