package dev.stampede.common.api;

import jakarta.validation.Constraint;
import jakarta.validation.ConstraintValidator;
import jakarta.validation.ConstraintValidatorContext;
import jakarta.validation.Payload;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A name or a title that shows something on a page. Null is allowed, as in the standard constraints. */
@Constraint(validatedBy = VisibleText.Validator.class)
@Target(ElementType.FIELD)
@Retention(RetentionPolicy.RUNTIME)
public @interface VisibleText {

    String message() default "NOTHING_VISIBLE";

    Class<?>[] groups() default {};

    Class<? extends Payload>[] payload() default {};

    final class Validator implements ConstraintValidator<VisibleText, String> {

        /** Not a control or format character, a space, a combining mark, a Hangul filler or the blank Braille cell. */
        private static final Pattern VISIBLE =
                Pattern.compile("[^\\p{Cc}\\p{Cf}\\p{Z}\\p{M}\\x{115F}\\x{1160}\\x{3164}\\x{FFA0}\\x{2800}]");

        @Override
        public boolean isValid(@Nullable String text, ConstraintValidatorContext context) {
            return text == null || VISIBLE.matcher(text).find();
        }
    }
}
