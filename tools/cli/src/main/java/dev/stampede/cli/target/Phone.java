package dev.stampede.cli.shop;

import static dev.stampede.cli.shop.Caller.bearer;
import static io.netty.handler.codec.http.HttpMethod.POST;

import dev.stampede.cli.http.Http;
import dev.stampede.cli.http.Reply;
import dev.stampede.cli.terminal.Terminal;
import java.util.Map;

/** Pays as a buyer does: asks the shop for an order's code, then scans it in the sandbox. Safe for many threads. */
public final class Phone {
    private static final int MAX_CODES = 3;

    private final Caller caller;

    public Phone(Http http, Terminal terminal) {
        this.caller = new Caller(http, terminal);
    }

    /** Both requests are safe to repeat, so a lost reply never pays twice. */
    public Payment pay(String orderId, String buyerToken) {
        String refusedCode = "";
        for (int codes = 0; codes < MAX_CODES; codes++) {
            Reply offer = askForCode(orderId, buyerToken);
            if (!offer.succeeded()) {
                return withoutCode(offer);
            }
            String code = offer.body().required("codeUrl").asString();
            if (code.equals(refusedCode)) {
                return new Payment.TooLate();
            }
            Reply scan = caller.send(POST, "/sandbox/pay", Map.of(), Map.of("codeUrl", code));
            if (scan.succeeded()) {
                return new Payment.Made();
            }
            if (scan.status() != 409) {
                return new Payment.Failed("the sandbox gave " + scan.describe());
            }
            // The code is closed, or a newer one has replaced it. Asking the shop again tells which.
            refusedCode = code;
        }
        return new Payment.Failed("the sandbox refused " + MAX_CODES + " codes in a row");
    }

    // A 202 comes before its order is stored, and until then the order is not found.
    private Reply askForCode(String orderId, String buyerToken) {
        return caller.sendWhile(
                reply -> reply.worthRepeating() || reply.status() == 404,
                POST,
                "/api/orders/" + orderId + "/payment",
                bearer(buyerToken),
                null);
    }

    private static Payment withoutCode(Reply refusal) {
        return switch (refusal.code()) {
            case "order_closed" -> new Payment.TooLate();
            // Only the shop's word so far. The check asks the sandbox whether the money is there.
            case "already_paid" -> new Payment.Made();
            default -> new Payment.Failed("asking for a code gave " + refusal.describe());
        };
    }
}
