package dev.stampede.contracts.error;

import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatusCode;
import org.springframework.web.ErrorResponseException;

/** Ends a request with a {@link Problem}. The headers of a 429 or 503 include {@code Retry-After}. */
public final class ProblemException extends ErrorResponseException {

    ProblemException(Problem problem, String retryAfterSeconds) {
        super(HttpStatusCode.valueOf(problem.status()), problem, null);
        if (problem.status() == 429 || problem.status() == 503) {
            getHeaders().set(HttpHeaders.RETRY_AFTER, retryAfterSeconds);
        } else if (problem.status() == 401) {
            getHeaders().set(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        }
    }

    public Problem problem() {
        return (Problem) getBody();
    }

    @Override
    public String getMessage() {
        return problem().detail();
    }

    /** Records no stack trace: this is an expected answer, and an overloaded shop gives thousands each second. */
    @Override
    public synchronized Throwable fillInStackTrace() {
        return this;
    }
}
