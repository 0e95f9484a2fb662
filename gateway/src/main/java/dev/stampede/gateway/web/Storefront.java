package dev.stampede.gateway.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.regex.Pattern;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.http.CacheControl;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.reactive.config.ResourceHandlerRegistry;
import org.springframework.web.reactive.config.WebFluxConfigurer;

/** Serves {@code web/src}: one page, and the modules that it loads. */
@RestController
class Storefront implements WebFluxConfigurer {
    private static final Pattern IMPORT_MAP = Pattern.compile("(?s)<script type=\"importmap\">(.*?)</script>");

    private final String page;
    private final String policy;

    Storefront() throws IOException {
        page = new ClassPathResource("web/index.html").getContentAsString(UTF_8);
        // An import map has to be inline, so the policy names it by its hash.
        String importMap =
                IMPORT_MAP.matcher(page).results().findFirst().orElseThrow().group(1);
        String hash = Base64.getEncoder()
                .encodeToString(Hashing.sha256().hashString(importMap, UTF_8).asBytes());
        // Only pictures may come from elsewhere, since an admin can give a product any address for one.
        policy = "default-src 'none'; script-src 'self' 'sha256-" + hash + "'; style-src 'self'; "
                + "img-src 'self' http: https:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
                + "frame-ancestors 'none'; require-trusted-types-for 'script'";
    }

    @GetMapping("/")
    ResponseEntity<String> page() {
        return ResponseEntity.ok()
                .contentType(new MediaType(MediaType.TEXT_HTML, UTF_8))
                .cacheControl(CacheControl.noCache())
                .header("Content-Security-Policy", policy)
                .header("X-Content-Type-Options", "nosniff")
                .header("Referrer-Policy", "no-referrer")
                .body(page);
    }

    @Override
    public void addResourceHandlers(ResourceHandlerRegistry registry) {
        registry.addResourceHandler("/web/**")
                .addResourceLocations("classpath:/web/")
                .setCacheControl(CacheControl.noCache())
                // Every build gives its files the same date, so only their content tells them apart.
                .setUseLastModified(false)
                .setEtagGenerator(Storefront::checksum);
    }

    private static String checksum(Resource file) {
        try {
            return Hashing.crc32c().hashBytes(file.getContentAsByteArray()).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
