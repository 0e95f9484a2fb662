package dev.stampede.gateway.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.regex.Pattern;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.core.io.DefaultResourceLoader;
import org.springframework.core.io.Resource;
import org.springframework.http.CacheControl;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.reactive.config.ResourceHandlerRegistry;
import org.springframework.web.reactive.config.WebFluxConfigurer;

/**
 * Serves {@code web/src}: one page, and the modules that it loads. They come from the jar, or from the folder that
 * {@code stampede.web-folder} names. An edit in that folder shows at the next reload.
 */
@RestController
class Storefront implements WebFluxConfigurer {
    private static final Pattern IMPORT_MAP = Pattern.compile("(?s)<script type=\"importmap\">(.*?)</script>");

    private final String location;
    private final Resource index;

    Storefront(@Value("${stampede.web-folder:}") String folder) {
        // A folder that is mounted into a container may be closed to the container's user.
        boolean readable = !folder.isEmpty() && Files.isReadable(Path.of(folder, "index.html"));
        location = readable ? Path.of(folder).toUri().toString() : "classpath:/web/";
        index = new DefaultResourceLoader().getResource(location + "index.html");
    }

    @GetMapping("/")
    ResponseEntity<String> page() throws IOException {
        String page = index.getContentAsString(UTF_8);
        return ResponseEntity.ok()
                .contentType(new MediaType(MediaType.TEXT_HTML, UTF_8))
                .cacheControl(CacheControl.noCache())
                .header("Content-Security-Policy", policyFor(page))
                .header("X-Content-Type-Options", "nosniff")
                .header("Referrer-Policy", "no-referrer")
                .body(page);
    }

    @Override
    public void addResourceHandlers(ResourceHandlerRegistry registry) {
        registry.addResourceHandler("/web/**")
                .addResourceLocations(location)
                .setCacheControl(CacheControl.noCache())
                // Every build gives its files the same date, so only their content tells them apart.
                .setUseLastModified(false)
                .setEtagGenerator(Storefront::checksum);
    }

    private static String policyFor(String page) {
        // An import map has to be inline, so the policy names it by its hash.
        String importMap =
                IMPORT_MAP.matcher(page).results().findFirst().orElseThrow().group(1);
        String hash = Base64.getEncoder()
                .encodeToString(Hashing.sha256().hashString(importMap, UTF_8).asBytes());
        // Only pictures may come from elsewhere, since an admin can give a product any address for one.
        return "default-src 'none'; script-src 'self' 'sha256-" + hash + "'; style-src 'self'; "
                + "img-src 'self' http: https:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
                + "frame-ancestors 'none'; require-trusted-types-for 'script'";
    }

    private static String checksum(Resource file) {
        try {
            return Hashing.crc32c().hashBytes(file.getContentAsByteArray()).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
