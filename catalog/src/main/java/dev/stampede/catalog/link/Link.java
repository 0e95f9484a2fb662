package dev.stampede.catalog.link;

import jakarta.validation.Constraint;
import jakarta.validation.Payload;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** An http(s) address or a path. Browsers take {@code //host} and {@code /\host} for another site, so those are refused. */
@Size(max = 1000)
@Pattern(regexp = "|(https?://[^\\s/\\\\]|/(?![/\\\\]))\\S*", message = Link.RULE)
@Constraint(validatedBy = {})
@Target(ElementType.FIELD)
@Retention(RetentionPolicy.RUNTIME)
public @interface Link {

    String RULE = "NOT_A_LINK";

    String message() default RULE;

    Class<?>[] groups() default {};

    Class<? extends Payload>[] payload() default {};
}
