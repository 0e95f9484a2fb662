package dev.stampede.gateway.purchase;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.stampede.common.api.IdempotencyKey;
import dev.stampede.common.api.Json;
import dev.stampede.common.api.Problem;
import dev.stampede.common.purchase.Attempt;
import dev.stampede.common.purchase.Decision;
import dev.stampede.common.purchase.Ticket;
import dev.stampede.common.purchase.TicketStatus;
import dev.stampede.common.purchase.Verdict;
import dev.stampede.common.traffic.Answer;
import dev.stampede.common.watch.Meters;
import dev.stampede.gateway.limit.RateLimiter;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import reactor.core.publisher.Mono;
import reactor.netty.http.server.HttpServerResponse;

/** A purchase's HTTP response, ready to send. */
final class Reply {

    static final Reply SOLD_OUT = new Reply(Answer.SOLD_OUT_AT_GATEWAY, 409, Verdict.SOLD_OUT.problem(), Map.of());

    private record Refusal(
            @JsonUnwrapped Problem problem, @Nullable List<Ticket> tickets) {}

    private final Answer answer;
    private final int status;
    private final byte[] body;
    private final Map<String, String> headers;

    private Reply(Answer answer, int status, Object body, Map<String, String> headers) {
        this.answer = answer;
        this.status = status;
        this.body = Json.write(body).getBytes(UTF_8);
        this.headers = headers;
    }

    static Reply of(Problem problem) {
        Meters.refusal(problem.code());
        return new Reply(
                Answer.REFUSED,
                problem.status(),
                problem,
                problem.status() == 401 ? Map.of(HttpHeaders.WWW_AUTHENTICATE, "Bearer") : Map.of());
    }

    static Reply of(Decision decision, Attempt attempt) {
        if (decision.verdict() == Verdict.ACCEPTED) {
            Ticket ticket = requireNonNull(decision.ticket());
            return new Reply(
                    ticket.status() == TicketStatus.WAITING ? Answer.WAITING : Answer.RESERVED, 202, ticket, Map.of());
        }
        Problem problem = decision.verdict().problem();
        Meters.refusal(problem.code());
        if (problem.status() != 503) {
            return new Reply(Answer.REFUSED, problem.status(), new Refusal(problem, decision.tickets()), Map.of());
        }
        // The key may be of our making, and the buyer needs it to repeat the purchase safely.
        var headers =
                Map.of(HttpHeaders.RETRY_AFTER, Problem.RETRY_AFTER_SECONDS, IdempotencyKey.HEADER, attempt.key());
        return new Reply(Answer.UNAVAILABLE, 503, problem, headers);
    }

    static Reply rateLimited(Duration wait) {
        return new Reply(
                Answer.RATE_LIMITED,
                429,
                RateLimiter.refusal(),
                Map.of(HttpHeaders.RETRY_AFTER, RateLimiter.retryAfter(wait)));
    }

    Answer answer() {
        return answer;
    }

    Mono<Void> send(HttpServerResponse response) {
        response.status(status)
                .header(
                        HttpHeaderNames.CONTENT_TYPE,
                        status == 202 ? MediaType.APPLICATION_JSON_VALUE : MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        headers.forEach(response::header);
        return response.sendObject(Unpooled.wrappedBuffer(body)).then();
    }
}
