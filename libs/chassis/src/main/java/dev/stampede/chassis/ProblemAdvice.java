package dev.stampede.chassis;

import dev.stampede.common.api.BadInput;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.metrics.Meters;
import dev.stampede.common.redis.LuaScriptException;
import dev.stampede.contracts.error.ApiError;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.Problem;
import dev.stampede.contracts.error.ProblemException;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.validation.ConstraintViolation;
import java.util.Comparator;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.apache.tomcat.util.http.fileupload.FileUploadException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.TypeMismatchException;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.InvalidDataAccessResourceUsageException;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.security.web.firewall.RequestRejectedException;
import org.springframework.transaction.TransactionException;
import org.springframework.validation.FieldError;
import org.springframework.web.ErrorResponse;
import org.springframework.web.HttpMediaTypeNotSupportedException;
import org.springframework.web.bind.MethodArgumentNotValidException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;
import tools.jackson.core.JacksonException;

/** Answers every exception from a controller with a {@link Problem}. */
@RestControllerAdvice
class ProblemAdvice {

    private static final Logger log = LoggerFactory.getLogger(ProblemAdvice.class);

    private final OutageLog outages = new OutageLog(ProblemAdvice.class);

    @ExceptionHandler
    ResponseEntity<Problem> answer(Exception failure, HttpServletResponse response) throws Exception {
        if (response.isCommitted()) {
            throw failure; // Part of a file has been sent. Tomcat breaks the connection, which tells the caller.
        }
        ProblemException answer = failure instanceof ProblemException refusal
                ? refusal
                : explain(failure).asException();
        Meters.refusal(answer.problem().code());
        return ResponseEntity.status(answer.getStatusCode())
                .headers(answer.getHeaders())
                .contentType(MediaType.APPLICATION_PROBLEM_JSON)
                .body(answer.problem());
    }

    private Problem explain(Exception failure) {
        return switch (failure) {
            case HttpMessageNotReadableException unreadable ->
                unreadable.getCause() instanceof JacksonException cause
                        ? BadInput.of(cause)
                        : ErrorCode.BODY_MISSING.problem();
            case MethodArgumentNotValidException invalid ->
                Problem.of(invalid.getFieldErrors().stream()
                        .map(ProblemAdvice::errorOf)
                        .sorted(Comparator.comparing(ApiError::detail))
                        .toList());
            case MethodArgumentTypeMismatchException mismatch ->
                Problem.of(BadInput.wrongType(mismatch.getName(), mismatch.getRequiredType()));
            // Tomcat looks for parameters in a multipart body too, even that of a GET.
            case InvalidParameterException invalid
            when invalid.getCause() instanceof FileUploadException -> ErrorCode.NOT_MULTIPART.problem();
            case InvalidParameterException _ -> ErrorCode.BAD_QUERY.problem();
            // Spring Security checks a header only when it is read, which may be as late as this.
            case RequestRejectedException rejected -> Problem.ofFramework(400, String.valueOf(rejected.getMessage()));
            case HttpMediaTypeNotSupportedException _ -> ErrorCode.WRONG_CONTENT_TYPE.problem();
            case ErrorResponse spring ->
                Problem.ofFramework(
                        spring.getStatusCode().value(),
                        String.valueOf(spring.getBody().getDetail()));
            // A mistake in our own Lua or SQL. Waiting would not help, and the log must show it.
            case LuaScriptException _, InvalidDataAccessResourceUsageException _ -> bug(failure);
            case DataAccessException _, TransactionException _ -> {
                outages.warn("MySQL or Redis failed a request", failure);
                yield ErrorCode.DATABASE_NOT_ANSWERING.problem();
            }
            default -> bug(failure);
        };
    }

    private static Problem bug(Exception failure) {
        log.error("A request failed", failure);
        return ErrorCode.INTERNAL_ERROR.problem();
    }

    private static ApiError errorOf(FieldError error) {
        if (error.contains(TypeMismatchException.class)) {
            Class<?> wanted = error.unwrap(TypeMismatchException.class).getRequiredType();
            return BadInput.wrongType(error.getField(), wanted);
        }
        return BadInput.violated(error.getField(), error.unwrap(ConstraintViolation.class));
    }
}
