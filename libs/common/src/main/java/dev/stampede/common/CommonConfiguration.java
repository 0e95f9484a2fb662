package dev.stampede.common;

import dev.stampede.common.api.StrictValues;
import dev.stampede.common.api.TimeReader;
import dev.stampede.common.auth.AccessTokens;
import dev.stampede.common.auth.PublicKeys;
import dev.stampede.common.auth.ServiceCredential;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.calls.ServiceClients;
import dev.stampede.common.calls.Services;
import dev.stampede.common.calls.Timeouts;
import dev.stampede.common.faults.HaltController;
import dev.stampede.common.usage.OwnUsage;
import java.time.Instant;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.task.TaskSchedulingAutoConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.jackson.autoconfigure.JsonMapperBuilderCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.module.SimpleModule;

/** The beans that every service has. */
@AutoConfiguration(before = TaskSchedulingAutoConfiguration.class)
@EnableScheduling
@EnableConfigurationProperties(Timeouts.class)
@Import({
    AccessTokens.class,
    HaltController.class,
    OwnUsage.class,
    PublicKeys.class,
    ServiceClients.class,
    ServiceCredential.class,
    Services.class
})
class CommonConfiguration {

    /** How a request's body is read, beyond the settings under {@code spring.jackson}. */
    @Bean
    JsonMapperBuilderCustomizer requestBodies() {
        var values = new SimpleModule()
                .addDeserializer(Instant.class, new TimeReader())
                .setDeserializerModifier(new StrictValues());
        return json -> json.addModule(values).enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION);
    }

    /** Spring's default runs all fixed-delay jobs on one thread, where one that waits on a dead server stops the rest. */
    @Bean
    TaskScheduler taskScheduler() {
        var outages = new OutageLog(TaskScheduler.class);
        var scheduler = new ThreadPoolTaskScheduler();
        scheduler.setPoolSize(8);
        scheduler.setThreadNamePrefix("job-");
        scheduler.setErrorHandler(failure -> outages.warn("A job failed, and will run again", failure));
        return scheduler;
    }
}
