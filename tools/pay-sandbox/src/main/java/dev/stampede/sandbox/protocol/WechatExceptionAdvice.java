package dev.stampede.sandbox.protocol;

import dev.stampede.common.calls.OutageLog;
import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.dao.DataAccessException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.transaction.TransactionException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;

/** Answers every failure of a WeChat route with {@code {code, message}}, ahead of the chassis's advice. */
@RestControllerAdvice(annotations = WechatController.class)
@Order(Ordered.HIGHEST_PRECEDENCE)
class WechatExceptionAdvice {

    private static final Logger log = LoggerFactory.getLogger(WechatExceptionAdvice.class);

    private final OutageLog outages = new OutageLog(WechatExceptionAdvice.class);

    @ExceptionHandler
    ResponseEntity<byte[]> answer(Exception failure) {
        WechatException refusal = switch (failure) {
            case WechatException known -> known;
            case DataAccessException _, TransactionException _, IOException _ -> {
                outages.warn("MySQL or the network failed a call", failure);
                yield WechatErrorCode.SYSTEM_ERROR.because(
                        "The sandbox could not finish the call. Repeat it unchanged.");
            }
            default -> {
                log.error("A call failed", failure);
                yield WechatErrorCode.SYSTEM_ERROR.because("The sandbox has a bug. Its log has the details.");
            }
        };
        return ResponseEntity.status(refusal.status())
                .contentType(MediaType.APPLICATION_JSON)
                .headers(headers -> {
                    if (refusal.status() == 401) {
                        headers.set(HttpHeaders.WWW_AUTHENTICATE, SignatureInterceptor.SCHEME);
                    }
                })
                .body(refusal.body());
    }
}
