package dev.stampede.sandbox.protocol;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.stampede.common.api.BadInput;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/** WeChat's JSON: names in snake case, no nulls, and times in whole seconds of China's zone. */
public final class WechatJson {

    private static final JsonMapper MAPPER = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .changeDefaultPropertyInclusion(inclusion -> inclusion.withValueInclusion(JsonInclude.Include.NON_NULL))
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
            .build();
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ssxxx", Locale.ROOT).withZone(ZoneOffset.ofHours(8));

    private WechatJson() {}

    public static String write(Object value) {
        return MAPPER.writeValueAsString(value);
    }

    public static String time(Instant time) {
        return TIME.format(time);
    }

    static <T> T read(String json, Class<T> type) {
        try {
            return Optional.ofNullable(MAPPER.readValue(json, type))
                    .orElseThrow(() -> WechatErrorCode.PARAM_ERROR.because("The body must be one JSON object."));
        } catch (JacksonException e) {
            throw WechatErrorCode.PARAM_ERROR.because(BadInput.of(e).detail());
        }
    }
}
