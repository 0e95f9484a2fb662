package dev.stampede.cli.soak.buyer;

import static io.netty.handler.codec.http.HttpMethod.DELETE;
import static io.netty.handler.codec.http.HttpMethod.GET;
import static io.netty.handler.codec.http.HttpMethod.POST;
import static io.netty.handler.codec.http.HttpMethod.PUT;

import dev.stampede.cli.http.Http;
import dev.stampede.cli.http.Reply;
import dev.stampede.cli.soak.history.Action;
import dev.stampede.cli.soak.history.Answer;
import dev.stampede.cli.soak.history.Exchange;
import dev.stampede.cli.soak.history.Request;
import io.netty.handler.codec.http.HttpMethod;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** One buyer's requests. Each is repeated as {@code Retry-After} says until it has an answer, and every try is recorded. */
final class BuyerClient {
    private static final Duration LONGEST_OUTAGE = Duration.ofMinutes(2);
    private static final int LONGEST_BACKOFF_MILLIS = 12_000;

    private record Call(
            HttpMethod method, String path, @Nullable Object body) {}

    private final Http http;
    private final String token;
    private final String buyerId;
    private final Consumer<Exchange> history;
    private final AtomicInteger keysUsed = new AtomicInteger();

    BuyerClient(Http http, String token, Consumer<Exchange> history) {
        this.http = http;
        this.token = token;
        this.history = history;
        byte[] claims = Base64.getUrlDecoder().decode(token.split("\\.", -1)[1]);
        this.buyerId = JsonMapper.shared().readTree(claims).required("sub").asString();
    }

    String buyerId() {
        return buyerId;
    }

    Answer buy(String saleId, int quantity) {
        var request = new Request(buyerId, Action.BUY, saleId, "", newKey(), quantity);
        return answerTo(request, POST, purchases(saleId), Map.of("quantity", quantity));
    }

    /** Sends a purchase once, whatever the answer. */
    void buyWithoutRepeating(String saleId) {
        var request = new Request(buyerId, Action.BUY, saleId, "", newKey(), 1);
        var _ = sendOnce(request, new Call(POST, purchases(saleId), null));
    }

    Answer join(String saleId) {
        var request = new Request(buyerId, Action.JOIN, saleId, "", newKey(), 1);
        return answerTo(request, POST, purchases(saleId), Map.of("wait", true));
    }

    Answer leave(String saleId, String ticketId) {
        var request = new Request(buyerId, Action.LEAVE, saleId, ticketId, "", 0);
        return answerTo(request, DELETE, "/api/sales/" + saleId + "/tickets/" + ticketId, null);
    }

    Answer listTickets(String saleId) {
        var request = new Request(buyerId, Action.LIST_TICKETS, saleId, "", "", 0);
        return answerTo(request, GET, "/api/sales/" + saleId + "/tickets?limit=200", null);
    }

    /** Empty if the order cannot be paid. */
    Optional<String> getCode(String orderId) {
        var call = new Call(POST, "/api/orders/" + orderId + "/payment", null);
        Reply reply = sendUntilAnswered(about(Action.GET_CODE, orderId), call);
        return reply.body().path("codeUrl").stringValueOpt();
    }

    Answer scan(String orderId, String code) {
        return answerTo(about(Action.SCAN, orderId), POST, "/sandbox/pay", Map.of("codeUrl", code));
    }

    Answer cancel(String orderId) {
        return answerTo(about(Action.CANCEL, orderId), POST, "/api/orders/" + orderId + "/cancel", null);
    }

    Answer fillCart(String productId, int quantity) {
        var request = new Request(buyerId, Action.FILL_CART, "", "", "", quantity);
        return answerTo(request, PUT, "/api/cart/items/" + productId, Map.of("quantity", quantity));
    }

    Answer checkOut() {
        return answerTo(new Request(buyerId, Action.CHECK_OUT, "", "", newKey(), 0), POST, "/api/orders", null);
    }

    static void pause(long millis) {
        LockSupport.parkNanos(Duration.ofMillis(millis).toNanos());
    }

    private Answer answerTo(Request request, HttpMethod method, String path, @Nullable Object body) {
        return Answer.of(sendUntilAnswered(request, new Call(method, path, body)));
    }

    private Reply sendUntilAnswered(Request request, Call call) {
        long giveUpAt = System.currentTimeMillis() + LONGEST_OUTAGE.toMillis();
        for (int tries = 1; ; tries++) {
            Reply reply = sendOnce(request, call);
            // A 202 comes before its order is stored, and until then the order is not found.
            boolean notStoredYet =
                    reply.status() == 404 && (request.action() == Action.GET_CODE || request.action() == Action.CANCEL);
            if (!(reply.worthRepeating() || notStoredYet) || System.currentTimeMillis() > giveUpAt) {
                return reply;
            }
            // Buyers back off, or their repeats would take the processor from a service that is starting.
            int backoff = Math.min(tries * tries * 1000, LONGEST_BACKOFF_MILLIS);
            pause(reply.retryAfter().toMillis() + ThreadLocalRandom.current().nextInt(backoff));
        }
    }

    private Reply sendOnce(Request request, Call call) {
        var headers = new HashMap<>(Map.of("Authorization", "Bearer " + token));
        if (!request.key().isEmpty()) {
            headers.put("Idempotency-Key", request.key());
        }
        long sentAt = System.currentTimeMillis();
        Reply reply = http.send(call.method(), call.path(), headers, call.body());
        history.accept(new Exchange(request, sentAt, System.currentTimeMillis(), Answer.of(reply)));
        return reply;
    }

    private Request about(Action action, String orderId) {
        return new Request(buyerId, action, "", orderId, "", 0);
    }

    private String newKey() {
        return "k" + keysUsed.incrementAndGet();
    }

    private static String purchases(String saleId) {
        return "/api/sales/" + saleId + "/purchases";
    }
}
