package dev.stampede.common.api;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;

/** Reads a time that an edit can remove. A field that is left out stays as it is, so {@code ""} stands for "none". */
public final class TimeOrNoneReader extends ValueDeserializer<Instant> {

    private static final Instant NONE = Instant.MIN;

    /** The time to store for one that this has read. */
    public static @Nullable Instant toStore(@Nullable Instant read) {
        return NONE.equals(read) ? null : read;
    }

    @Override
    public Instant deserialize(JsonParser parser, DeserializationContext context) {
        boolean blank =
                parser.hasToken(JsonToken.VALUE_STRING) && parser.getString().isBlank();
        return blank ? NONE : new TimeReader().deserialize(parser, context);
    }
}
