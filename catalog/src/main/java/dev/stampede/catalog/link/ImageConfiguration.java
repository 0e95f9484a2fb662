package dev.stampede.catalog.link;

import java.time.Duration;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.CacheControl;
import org.springframework.web.servlet.config.annotation.ResourceHandlerRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Serves the demo's pictures. */
@Configuration(proxyBeanMethods = false)
class ImageConfiguration implements WebMvcConfigurer {

    @Override
    public void addResourceHandlers(ResourceHandlerRegistry registry) {
        registry.addResourceHandler("/images/**")
                .addResourceLocations("classpath:/images/")
                .setCacheControl(CacheControl.maxAge(Duration.ofDays(1)).cachePublic())
                // Every build gives its files the same date, so a changed picture would never be fetched again.
                .setUseLastModified(false);
    }
}
