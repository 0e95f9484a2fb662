package dev.stampede.gateway.web;

import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.springframework.core.io.Resource;
import org.springframework.http.CacheControl;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.config.ResourceHandlerRegistry;
import org.springframework.web.reactive.config.WebFluxConfigurer;

/** Serves under {@code /web} each other file of {@code web/src} as it is, such as a photo that you add to a page. */
@Component
class OtherFiles implements WebFluxConfigurer {
    private final SiteSource source;

    OtherFiles(SiteSource source) {
        this.source = source;
    }

    @Override
    public void addResourceHandlers(ResourceHandlerRegistry registry) {
        registry.addResourceHandler("/web/**")
                .addResourceLocations(source.location())
                .setCacheControl(CacheControl.noCache())
                // Every build gives its files the same date, so only their content tells them apart.
                .setUseLastModified(false)
                .setEtagGenerator(OtherFiles::checksum);
    }

    private static String checksum(Resource file) {
        try {
            return Hashing.crc32c().hashBytes(file.getContentAsByteArray()).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
