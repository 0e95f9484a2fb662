package dev.stampede.chassis;

import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigureOrder;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.context.annotation.Import;
import org.springframework.core.Ordered;
import org.springframework.format.FormatterRegistry;
import org.springframework.http.MediaType;
import org.springframework.web.servlet.config.annotation.ContentNegotiationConfigurer;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Adds the chassis's beans to a service. It runs first, so that Spring Boot's default security backs off. */
@AutoConfiguration
@AutoConfigureOrder(Ordered.HIGHEST_PRECEDENCE)
@Import({
    AccessRules.class,
    ContentTypeFilter.class,
    OpenApiDefaults.class,
    ProblemAdvice.class,
    QueryBinding.class,
    RequestIdFilter.class,
    ServletErrorController.class,
    UsageController.class
})
class ChassisConfiguration implements WebMvcConfigurer {

    /** Lets {@code ?status=unpaid} name an enum constant in any letter case. */
    @Override
    public void addFormatters(FormatterRegistry registry) {
        ApplicationConversionService.addApplicationConverters(registry);
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(new QueryCheck()).addPathPatterns("/api/**");
    }

    /** Ignores the Accept header. Spring checks it after the controller has run, too late to refuse the request. */
    @Override
    public void configureContentNegotiation(ContentNegotiationConfigurer negotiation) {
        negotiation.ignoreAcceptHeader(true).defaultContentType(MediaType.APPLICATION_JSON, MediaType.ALL);
    }
}
