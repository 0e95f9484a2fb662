package dev.stampede.common.api;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import java.net.URI;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ProblemDetail;

/**
 * The body of every error answer: Spring's {@link ProblemDetail} (RFC 9457) with a {@code code}. Programs rely on the
 * code, and the detail is for people. Requests may share one problem, so do not call the inherited setters.
 */
@JsonPropertyOrder({"status", "title", "code", "detail"})
@JsonIgnoreProperties({"type", "instance", "properties"})
public final class Problem extends ProblemDetail {

    /** The {@code Retry-After} of a 429 or 503, unless the right wait is known. */
    public static final String RETRY_AFTER_SECONDS = "1";

    private final String code;

    private Problem(int status, String code, String detail) {
        super(status);
        setDetail(detail);
        this.code = code;
    }

    public static Problem of(int status, String code, String detail) {
        return new Problem(status, code, detail);
    }

    /** A problem with the general code for its status. */
    public static Problem of(int status, String detail) {
        String code = switch (status) {
            case 401 -> "unauthenticated";
            case 403 -> "forbidden";
            case 404 -> "not_found";
            case 413 -> "too_large";
            case 429 -> "rate_limited";
            case 503 -> "unavailable";
            default -> status < 500 ? "invalid_request" : "internal_error";
        };
        return of(status, code, detail);
    }

    public static Problem notFound(String kind, Object id) {
        return of(404, "There is no " + kind + " with the id " + id + ".");
    }

    public static Problem bug() {
        return of(500, "The shop has a bug. The service's log has the details.");
    }

    public int status() {
        return getStatus();
    }

    @JsonProperty("code")
    public String code() {
        return code;
    }

    public String detail() {
        return requireNonNull(getDetail());
    }

    /** Throw the result to end the request with this problem. */
    public ProblemException asException() {
        return new ProblemException(this, RETRY_AFTER_SECONDS);
    }

    public ProblemException asException(int retryAfterSeconds) {
        return new ProblemException(this, Integer.toString(retryAfterSeconds));
    }

    /** Does nothing. Spring calls it with each request's path, which a shared problem must not remember. */
    @Override
    public void setInstance(@Nullable URI instance) {}

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Problem that && code.equals(that.code) && super.equals(that);
    }

    @Override
    public int hashCode() {
        return Objects.hash(code, super.hashCode());
    }
}
