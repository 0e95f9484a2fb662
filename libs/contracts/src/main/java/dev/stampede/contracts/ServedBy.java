package dev.stampede.contracts;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Names the service that answers the routes of an interface. Each method gives its whole path, because a prefix on the
 * interface would also apply to the public routes of its controller.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
public @interface ServedBy {
    String value();
}
