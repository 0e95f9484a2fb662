package dev.stampede.common.api;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;

/** Reads an RFC 3339 time. One without an offset is refused, because its zone would be a guess. */
public final class TimeReader extends ValueDeserializer<Instant> {

    @Override
    public Instant deserialize(JsonParser parser, DeserializationContext context) {
        String text = parser.getValueAsString("").strip();
        try {
            return parse(text);
        } catch (DateTimeParseException e) {
            throw context.weirdStringException(text, Instant.class, e.getMessage());
        }
    }

    /** Also accepts a space in place of the T, a space before the offset, and an offset without its colon. */
    public static Instant parse(String text) {
        String iso = text.strip()
                .replaceFirst("(?<=-\\d\\d) ", "T")
                .replace(" ", "")
                .replaceFirst("([+-]\\d\\d)(\\d\\d)$", "$1:$2");
        return OffsetDateTime.parse(iso).toInstant().truncatedTo(ChronoUnit.MILLIS);
    }
}
