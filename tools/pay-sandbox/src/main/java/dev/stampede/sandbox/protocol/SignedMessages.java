package dev.stampede.sandbox.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CaseFormat;
import jakarta.validation.Validator;
import java.util.stream.Collectors;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;

/** Reads a call's body and writes its reply. Spring's converters cannot, because a signature covers the exact bytes. */
@Component
public class SignedMessages {

    private final Validator validator;
    private final Signatures signatures;

    SignedMessages(Validator validator, Signatures signatures) {
        this.validator = validator;
        this.signatures = signatures;
    }

    public <T> T read(String body, Class<T> type) {
        T message = WechatJson.read(body, type);
        String violations = validator.validate(message).stream()
                .map(broken ->
                        CaseFormat.LOWER_CAMEL.to(
                                        CaseFormat.LOWER_UNDERSCORE,
                                        broken.getPropertyPath().toString()) + " " + broken.getMessage() + ".")
                .sorted()
                .collect(Collectors.joining(" "));
        if (!violations.isEmpty()) {
            throw WechatErrorCode.PARAM_ERROR.because(violations);
        }
        return message;
    }

    public ResponseEntity<byte[]> ok(Object reply) {
        String body = WechatJson.write(reply);
        return signed(200, body).contentType(MediaType.APPLICATION_JSON).body(body.getBytes(UTF_8));
    }

    public ResponseEntity<byte[]> noContent() {
        return signed(204, "").build();
    }

    private ResponseEntity.BodyBuilder signed(int status, String body) {
        return ResponseEntity.status(status)
                .header("Request-ID", RandomText.letters(32))
                .headers(headers -> headers.setAll(signatures.headersFor(body)));
    }
}
