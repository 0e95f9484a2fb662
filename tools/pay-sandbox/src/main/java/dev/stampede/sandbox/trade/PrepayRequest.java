package dev.stampede.sandbox.trade;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.net.InetAddresses;
import dev.stampede.sandbox.protocol.WechatErrorCode;
import dev.stampede.sandbox.protocol.WechatJson;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Collections;
import java.util.List;
import org.hibernate.validator.constraints.CodePointLength;
import org.jspecify.annotations.Nullable;

/** The body of a prepay call. Other fields of WeChat's, such as {@code goods_tag}, are accepted and ignored. */
record PrepayRequest(
        @NotBlank String appid,
        @NotBlank String mchid,

        @NotBlank @CodePointLength(max = 127, message = "must have at most 127 characters")
        String description,

        @NotNull @Pattern(regexp = PrepayRequest.NUMBER, message = "must be 6 to 32 letters, digits or _-|*")
        String outTradeNo,

        @Nullable String timeExpire,

        @CodePointLength(max = 128, message = "must have at most 128 characters") @Nullable
        String attach,

        @NotBlank String notifyUrl,
        @NotNull @Valid Amount amount,
        @Nullable SceneInfo sceneInfo) {

    static final String NUMBER = "[0-9A-Za-z_|*-]{6,32}";

    private static final Duration SHORTEST_LIFE = Duration.ofMinutes(1);
    private static final Duration DEFAULT_LIFE = Duration.ofDays(7);

    record Amount(
            @NotNull @Min(1) Integer total,

            @Pattern(regexp = "CNY", message = "must be CNY") @Nullable
            String currency) {}

    record SceneInfo(
            @Nullable String payerClientIp, @Nullable H5Info h5Info) {}

    record H5Info(@Nullable String type) {}

    /** An H5 prepay must say where the buyer is. */
    void checkScene() {
        if (sceneInfo == null
                || sceneInfo.payerClientIp() == null
                || !InetAddresses.isInetAddress(sceneInfo.payerClientIp())) {
            throw WechatErrorCode.PARAM_ERROR.because("scene_info.payer_client_ip must be the buyer's IP address.");
        }
        if (sceneInfo.h5Info() == null || sceneInfo.h5Info().type() == null) {
            throw WechatErrorCode.PARAM_ERROR.because("scene_info.h5_info.type is required.");
        }
    }

    /** Equal for calls of the same type and with the same parameters, however their JSON is laid out. */
    String fingerprint(TradeType type) {
        String prefix = type == TradeType.NATIVE ? "" : type.name();
        return Hashing.sha256()
                .hashString(prefix + WechatJson.write(this), UTF_8)
                .toString();
    }

    Instant expiry(Instant now) {
        if (timeExpire == null) {
            return now.plus(DEFAULT_LIFE);
        }
        return Collections.max(List.of(parse(timeExpire), now.plus(SHORTEST_LIFE)));
    }

    private static Instant parse(String time) {
        var malformed = WechatErrorCode.PARAM_ERROR.because("time_expire must look like 2030-01-31T20:00:00+08:00.");
        // Java alone would take a time without seconds, and years that MySQL cannot store.
        if (!time.matches("[12]\\d{3}-..-..T..:..:.+")) {
            throw malformed;
        }
        try {
            return OffsetDateTime.parse(time).toInstant();
        } catch (DateTimeParseException e) {
            throw malformed;
        }
    }
}
