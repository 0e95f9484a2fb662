package dev.stampede.contracts.error;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ProblemDetail;

/**
 * The body of every error answer: Spring's {@link ProblemDetail} (RFC 9457) with a {@code code} and
 * {@code errors}. Programs rely on those, and the detail is for people.
 * Requests may share one problem, so do not call the inherited setters.
 */
@JsonPropertyOrder({"status", "title", "code", "detail", "errors"})
@JsonIgnoreProperties({"type", "instance", "properties"})
public final class Problem extends ProblemDetail {

    /** The {@code Retry-After} of a 429 or 503, unless the right wait is known. */
    public static final String RETRY_AFTER_SECONDS = "1";

    private final ErrorCode code;
    private final List<ApiError> errors;

    private Problem(int status, ErrorCode code, String detail, List<ApiError> errors) {
        super(status);
        setDetail(detail);
        this.code = code;
        this.errors = errors;
    }

    public static Problem of(ApiError... errors) {
        return of(List.of(errors));
    }

    /** The first error gives the status and the general code. */
    public static Problem of(List<ApiError> errors) {
        ErrorCode first = errors.getFirst().code();
        boolean codeSaysAll = errors.size() == 1
                && first == first.general()
                && first.placeholders().isEmpty();
        return new Problem(
                first.status(),
                first.general(),
                String.join(" ", ApiError.detailsOf(errors)),
                codeSaysAll ? List.of() : errors);
    }

    /** For a request that Spring or the web server has refused, in its own words. */
    public static Problem ofFramework(int status, String detail) {
        ErrorCode code = switch (status) {
            case 404 -> ErrorCode.NOT_FOUND;
            case 413 -> ErrorCode.TOO_LARGE;
            default -> status < 500 ? ErrorCode.INVALID_REQUEST : ErrorCode.UNAVAILABLE;
        };
        return new Problem(status, code, detail, List.of());
    }

    public int status() {
        return getStatus();
    }

    @JsonProperty("code")
    public ErrorCode code() {
        return code;
    }

    /** Left out if the code says all. */
    @JsonProperty("errors")
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    public List<ApiError> errors() {
        return errors;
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
        return other instanceof Problem that && code == that.code && super.equals(that);
    }

    @Override
    public int hashCode() {
        return Objects.hash(code, super.hashCode());
    }
}
