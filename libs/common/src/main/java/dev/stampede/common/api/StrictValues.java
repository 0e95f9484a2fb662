package dev.stampede.common.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Set;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.std.DelegatingDeserializer;

/**
 * Refuses the values in a request's body that Jackson would guess at. Jackson's own settings cannot do this, because
 * they would also refuse values that are clear, such as {@code "2"} for a number and {@code 1} for true.
 */
public final class StrictValues extends ValueDeserializerModifier {

    private static final Set<Class<?>> TYPES =
            Set.of(Boolean.class, Double.class, Integer.class, Long.class, String.class);

    @Override
    public ValueDeserializer<?> modifyDeserializer(
            DeserializationConfig config, BeanDescription.Supplier type, ValueDeserializer<?> standard) {
        return TYPES.contains(type.getBeanClass()) ? new Reader(standard) : standard;
    }

    /** Lets Jackson's standard deserializer read a value, and then checks the result. */
    private static final class Reader extends DelegatingDeserializer {

        Reader(ValueDeserializer<?> standard) {
            super(standard);
        }

        @Override
        protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> standard) {
            return new Reader(standard);
        }

        @Override
        public Object deserialize(JsonParser parser, DeserializationContext context) {
            Object value = super.deserialize(parser, context);
            boolean guessed = switch (value) {
                // Jackson reads "" and "null" as a field that was left out. A real null does not come here.
                case null -> true;
                // Jackson reads every number but 0 as true.
                case Boolean yes ->
                    yes
                            && parser.hasToken(JsonToken.VALUE_NUMBER_INT)
                            && !parser.getString().equals("1");
                // JSON can spell half of a surrogate pair. UTF-8 cannot, so MySQL would store a question mark.
                case String text -> !UTF_8.newEncoder().canEncode(text);
                default -> false;
            };
            if (guessed) {
                throw context.weirdStringException(parser.getString(), handledType(), "its meaning is not clear");
            }
            return value;
        }
    }
}
