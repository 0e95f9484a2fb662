package dev.stampede.common.faults;

import dev.stampede.common.mode.ShopMode;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotatedTypeMetadata;

/** The condition for every route that breaks the shop on purpose. */
public final class FaultButtons implements Condition {

    /** Only compose and the launcher set {@code stampede.fault-buttons}, because they start a halted process again. */
    public static boolean areOn(Environment settings) {
        return settings.getProperty("stampede.fault-buttons", Boolean.class, false)
                && ShopMode.requiredIn(settings).isDemo()
                && settings.getProperty("stampede.mysql.url", "").isBlank()
                && settings.getProperty("stampede.redis.url", "").isBlank();
    }

    @Override
    public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
        return areOn(context.getEnvironment());
    }
}
