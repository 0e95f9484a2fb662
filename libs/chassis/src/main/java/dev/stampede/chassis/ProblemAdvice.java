package dev.stampede.chassis;

import dev.stampede.common.api.BadInput;
import dev.stampede.common.api.Problem;
import dev.stampede.common.api.ProblemException;
import dev.stampede.common.calls.OutageLog;
import dev.stampede.common.watch.Meters;
import jakarta.servlet.http.HttpServletResponse;
import java.util.stream.Collectors;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.apache.tomcat.util.http.fileupload.FileUploadException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.TypeMismatchException;
import org.springframework.dao.DataAccessException;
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
                        : Problem.of(400, "The request needs a JSON object as its body.");
            case MethodArgumentNotValidException invalid ->
                Problem.of(
                        400,
                        invalid.getFieldErrors().stream()
                                .map(ProblemAdvice::explain)
                                .sorted()
                                .collect(Collectors.joining(" ")));
            case MethodArgumentTypeMismatchException mismatch ->
                BadInput.wrongType(mismatch.getName(), mismatch.getRequiredType());
            // Tomcat looks for parameters in a multipart body too, even that of a GET.
            case InvalidParameterException invalid
            when invalid.getCause() instanceof FileUploadException ->
                Problem.of(415, "The Content-Type says multipart, but the body is not. Leave that header out.");
            case InvalidParameterException _ ->
                Problem.of(400, "A query or a form must be name=value pairs in percent-encoded UTF-8.");
            // Spring Security checks a header only when it is read, which may be as late as this.
            case RequestRejectedException rejected -> Problem.of(400, String.valueOf(rejected.getMessage()));
            case HttpMediaTypeNotSupportedException _ ->
                Problem.of(415, "Send the body with \"Content-Type: application/json\".");
            case ErrorResponse spring ->
                Problem.of(
                        spring.getStatusCode().value(),
                        String.valueOf(spring.getBody().getDetail()));
            case DataAccessException _, TransactionException _ -> {
                outages.warn("MySQL or Redis failed a request", failure);
                yield Problem.of(503, "The shop cannot reach its database just now. Try again in a moment.");
            }
            default -> {
                log.error("A request failed", failure);
                yield Problem.bug();
            }
        };
    }

    private static String explain(FieldError error) {
        if (error.contains(TypeMismatchException.class)) {
            Class<?> wanted = error.unwrap(TypeMismatchException.class).getRequiredType();
            return BadInput.wrongType(error.getField(), wanted).detail();
        }
        return error.getField() + " " + ("NotNull".equals(error.getCode()) ? "is required" : error.getDefaultMessage())
                + ".";
    }
}
