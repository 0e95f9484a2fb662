package dev.stampede.common.api;

import org.springframework.http.HttpStatus;

/** An RFC 9457 error body. Programs rely on {@code code}; {@code detail} is for people. */
public record Problem(int status, String title, String code, String detail) {

    /** For the {@code Retry-After} of every 503. */
    public static final String RETRY_AFTER_SECONDS = "1";

    public static Problem of(int status, String code, String detail) {
        return new Problem(status, HttpStatus.valueOf(status).getReasonPhrase(), code, detail);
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

    /** For ending a request from deep inside its handler. */
    public ProblemException asException() {
        return new ProblemException(this, RETRY_AFTER_SECONDS);
    }

    public ProblemException asException(int retryAfterSeconds) {
        return new ProblemException(this, Integer.toString(retryAfterSeconds));
    }
}
