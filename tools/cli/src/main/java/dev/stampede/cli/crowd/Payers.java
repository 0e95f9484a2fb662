package dev.stampede.cli.crowd;

import dev.stampede.cli.http.Reply;
import dev.stampede.cli.targets.Buyer;
import dev.stampede.cli.targets.Client;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Has the planned share of winners pay while the crowd still buys, since a slow crowd outlasts the first orders. */
public final class Payers {
    /** The failure of a payer whose order, or its trade at the provider, was closed first. */
    public static final String TOO_LATE = "too late";

    public static final int AT_ONCE = 16;
    private static final int MAX_CODES = 3;

    private final ScriptedCrowd crowd;
    private final PayPlan plan;
    private final Map<String, String> failureByOrder = new ConcurrentHashMap<>();
    private final AtomicInteger failuresInARow = new AtomicInteger();
    private int winners;

    public Payers(ScriptedCrowd crowd, PayPlan plan) {
        this.crowd = crowd;
        this.plan = plan;
    }

    /** Takes one winner at a time, and returns at once so as not to hold up the purchases. */
    void addWinner(Buyer buyer, String orderId) {
        if (plan.pays(++winners)) {
            crowd.start(() -> {
                // A failure can take minutes of attempts, so the rest would take hours to say the same.
                String failure = failuresInARow.get() >= AT_ONCE
                        ? "not tried, after " + AT_ONCE + " failures in a row"
                        : pay(crowd.clientOf(buyer), orderId);
                failuresInARow.updateAndGet(count -> failure.isEmpty() || failure.equals(TOO_LATE) ? 0 : count + 1);
                failureByOrder.put(orderId, failure);
            });
        }
    }

    /** Waits for every payer. Gives why each could not pay, by order id, and "" for those who could. */
    public Map<String, String> finish() {
        crowd.awaitScripts();
        return failureByOrder;
    }

    /** Gives why it could not pay, or "". Both requests are safe to repeat, so a lost reply never pays twice. */
    public static String pay(Client payer, String orderId) {
        String refusedCode = "";
        for (int codes = 0; codes < MAX_CODES; codes++) {
            Reply offer = payer.askForCode(orderId);
            if (!offer.succeeded()) {
                return switch (offer.code()) {
                    case "order_closed" -> TOO_LATE;
                    case "already_paid" -> ""; // The checker asks the sandbox whether the money is there.
                    default -> "asking for a code gave " + offer.describe();
                };
            }
            String code = offer.body().required("codeUrl").asString();
            if (code.equals(refusedCode)) {
                return TOO_LATE;
            }
            Reply scan = payer.scan(orderId, code);
            if (scan.status() != 409) {
                return scan.succeeded() ? "" : "the sandbox gave " + scan.describe();
            }
            // The code is closed, or a newer one has replaced it. Asking the shop again tells which.
            refusedCode = code;
        }
        return "the sandbox refused " + MAX_CODES + " codes in a row";
    }
}
