package dev.stampede.sandbox.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Lets a call reach a WeChat route only if the merchant signed it in the last five minutes. */
@Component
public class SignatureInterceptor implements HandlerInterceptor, WebMvcConfigurer {

    /** The request attribute that holds the body, exactly as it was signed. */
    public static final String BODY = "signedBody";

    static final String SCHEME = "WECHATPAY2-SHA256-RSA2048";

    private static final Pattern FIELD = Pattern.compile("\\b(\\w+)=\"([^\"]*)\"");
    private static final Duration MAX_AGE = Duration.ofMinutes(5);
    private static final int MAX_BODY_BYTES = 64 * 1024;

    private final Merchant merchant;
    private final Signatures signatures;

    SignatureInterceptor(Merchant merchant, Signatures signatures) {
        this.merchant = merchant;
        this.signatures = signatures;
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(this)
                .addPathPatterns("/v3/pay/**", "/v3/refund/**", "/v3/bill/**", "/v3/billdownload/**");
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler)
            throws IOException {
        Map<String, String> fields = authorization(request);
        String timestamp = required(fields, "timestamp");
        if (!required(fields, "mchid").equals(merchant.merchantId())
                || !required(fields, "serial_no").equals(merchant.merchantSerial())) {
            throw WechatErrorCode.SIGN_ERROR.because("No merchant has that mchid and serial_no.");
        }
        if (!isRecent(timestamp)) {
            throw WechatErrorCode.SIGN_ERROR.because("timestamp must be Unix seconds within five minutes of now.");
        }
        String query = request.getQueryString();
        String target = request.getRequestURI() + (query == null ? "" : "?" + query);
        String body = body(request);
        if (!signatures.isSignedByMerchant(
                required(fields, "signature"),
                request.getMethod(),
                target,
                timestamp,
                required(fields, "nonce_str"),
                body)) {
            throw WechatErrorCode.SIGN_ERROR.because("The signature does not match the request.");
        }
        request.setAttribute(BODY, body);
        return true;
    }

    private static Map<String, String> authorization(HttpServletRequest request) {
        String header = request.getHeader(HttpHeaders.AUTHORIZATION);
        if (header == null || !header.startsWith(SCHEME + " ")) {
            throw WechatErrorCode.SIGN_ERROR.because("The Authorization header must start with " + SCHEME + ".");
        }
        return FIELD.matcher(header)
                .results()
                .collect(Collectors.toMap(field -> field.group(1), field -> field.group(2), (first, _) -> first));
    }

    private static String required(Map<String, String> fields, String name) {
        String value = fields.getOrDefault(name, "");
        if (value.isEmpty()) {
            throw WechatErrorCode.SIGN_ERROR.because("The Authorization header lacks " + name + ".");
        }
        return value;
    }

    private static boolean isRecent(String timestamp) {
        return timestamp.matches("[0-9]{1,12}")
                && Math.abs(Instant.now().getEpochSecond() - Long.parseLong(timestamp)) <= MAX_AGE.toSeconds();
    }

    private static String body(HttpServletRequest request) throws IOException {
        byte[] body = request.getInputStream().readNBytes(MAX_BODY_BYTES + 1);
        if (body.length > MAX_BODY_BYTES) {
            throw WechatErrorCode.PARAM_ERROR.because("The body must have at most " + MAX_BODY_BYTES + " bytes.");
        }
        return new String(body, UTF_8);
    }
}
