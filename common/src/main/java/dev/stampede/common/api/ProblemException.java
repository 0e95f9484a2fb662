package dev.stampede.common.api;

/** Ends a request with a {@link Problem}. It is an answer, not a fault, so it records no stack trace. */
public final class ProblemException extends RuntimeException {

    private final transient Problem problem;

    ProblemException(Problem problem) {
        super(problem.detail(), null, false, false);
        this.problem = problem;
    }

    public Problem problem() {
        return problem;
    }
}
