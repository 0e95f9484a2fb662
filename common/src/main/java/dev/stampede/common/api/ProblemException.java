package dev.stampede.common.api;

/** Ends a request with a {@link Problem}. It is an answer, not a fault, so it records no stack trace. */
public final class ProblemException extends RuntimeException {

    private final transient Problem problem;
    private final String retryAfter;

    ProblemException(Problem problem, String retryAfter) {
        super(problem.detail(), null, false, false);
        this.problem = problem;
        this.retryAfter = retryAfter;
    }

    public Problem problem() {
        return problem;
    }

    /** For a 429 or 503 that {@code failure} leads to. */
    public static String retryAfter(Throwable failure) {
        return failure instanceof ProblemException refusal ? refusal.retryAfter : Problem.RETRY_AFTER_SECONDS;
    }
}
