package dev.stampede.cli.targets;

import static io.netty.handler.codec.http.HttpMethod.DELETE;
import static io.netty.handler.codec.http.HttpMethod.GET;
import static io.netty.handler.codec.http.HttpMethod.PATCH;
import static io.netty.handler.codec.http.HttpMethod.POST;
import static io.netty.handler.codec.http.HttpMethod.PUT;

import dev.stampede.cli.history.Action;
import dev.stampede.cli.history.Answer;
import dev.stampede.cli.history.Exchange;
import dev.stampede.cli.history.History;
import dev.stampede.cli.history.Request;
import dev.stampede.cli.http.Http;
import dev.stampede.cli.http.Reply;
import dev.stampede.cli.http.Retry;
import io.netty.handler.codec.http.HttpMethod;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The requests of one buyer, or of the admin. Each blocks until it has an answer, and every attempt goes into the history.
 *
 * @param id the buyer's, or {@link Request#ADMIN}
 * @param stopping once this is true, nobody waits any longer for an order to be stored
 */
public record Client(
        String id, Supplier<String> token, Http http, Retry retry, History history, BooleanSupplier stopping) {
    /** Of the one product that the admin imports. */
    public static final String IMPORTED_SKU = "SOAK";

    private static final AtomicLong KEYS = new AtomicLong();

    public Client withoutRetry() {
        return new Client(id, token, http, Retry.NEVER, history, stopping);
    }

    public Answer buy(String saleId, int quantity) {
        return purchase(request(Action.BUY, saleId, "", quantity), Map.of("quantity", quantity));
    }

    public Answer join(String saleId) {
        return purchase(request(Action.JOIN, saleId, "", 1), Map.of("wait", true));
    }

    /** {@link #buy} or {@link #join} with no thread that waits, for a crowd that clicks at once. It repeats as it is told. */
    public CompletableFuture<Answer> purchaseAsync(String saleId, boolean joins) {
        Request request = request(joins ? Action.JOIN : Action.BUY, saleId, "", 1);
        long giveUpAt = history.now() + Retry.LONGEST_OUTAGE.toMillis();
        return repeatPurchase(request, joins ? Map.of("wait", true) : Map.of("quantity", 1), 1, giveUpAt);
    }

    public Answer leave(String saleId, String ticketId) {
        String path = "/api/sales/" + saleId + "/tickets/" + ticketId;
        return Answer.of(send(request(Action.LEAVE, saleId, ticketId, 0), DELETE, path, null));
    }

    public Answer listTickets(String saleId) {
        String path = "/api/sales/" + saleId + "/tickets?limit=200";
        return Answer.of(send(request(Action.LIST_TICKETS, saleId, "", 0), GET, path, null));
    }

    public Reply askForCode(String orderId) {
        return post(Action.GET_CODE, orderId, "/api/orders/" + orderId + "/payment", null);
    }

    /** Empty if the order cannot be paid. */
    public Optional<String> codeFor(String orderId) {
        return askForCode(orderId).body().path("codeUrl").stringValueOpt();
    }

    public Reply scan(String orderId, String code) {
        return post(Action.SCAN, orderId, "/sandbox/pay", Map.of("codeUrl", code));
    }

    public void pay(String orderId) {
        codeFor(orderId).ifPresent(code -> scan(orderId, code));
    }

    public void cancel(String orderId) {
        post(Action.CANCEL, orderId, "/api/orders/" + orderId + "/cancel", null);
    }

    public Reply fillCart(String productId, int quantity) {
        Request request = request(Action.FILL_CART, "", productId, quantity);
        return send(request, PUT, "/api/cart/items/" + productId, Map.of("quantity", quantity));
    }

    public Answer checkOut() {
        return Answer.of(post(Action.CHECK_OUT, "", "/api/orders", null));
    }

    public void ship(String orderId) {
        var parcel = Map.of("carrier", "SF", "trackingNumber", orderId);
        post(Action.SHIP, orderId, "/api/admin/orders/" + orderId + "/shipment", parcel);
    }

    /** Leaves it to the shop whether the units come back. */
    public void refund(String orderId) {
        post(Action.REFUND, orderId, "/api/admin/orders/" + orderId + "/refund", null);
    }

    public void refundAndRestock(String orderId) {
        post(Action.RESTOCK, orderId, "/api/admin/orders/" + orderId + "/refund", Map.of("restock", true));
    }

    public void editStock(String saleId, int stock) {
        send(request(Action.EDIT_SALE, saleId, "", stock), PATCH, "/api/admin/sales/" + saleId, Map.of("stock", stock));
    }

    public void block(String buyerId) {
        post(Action.BLOCK, buyerId, "/api/admin/accounts/" + buyerId + "/block", null);
    }

    public void unblock(String buyerId) {
        post(Action.UNBLOCK, buyerId, "/api/admin/accounts/" + buyerId + "/unblock", null);
    }

    /** Exports the products, raises the stock in one row, and imports that row. */
    public void addByImport(String productId, int units) {
        String export = send(request(Action.EXPORT, "", "", 0), GET, "/api/admin/products/export", null)
                .text();
        // The row's last two cells are stock_at_export and stock_revision.
        Matcher row =
                Pattern.compile("(?m)^" + IMPORTED_SKU + ",.*,(\\d+),(\\d+)$").matcher(export);
        if (row.find()) {
            long stock = Long.parseLong(row.group(1));
            String sheet = "sku,name,price,stock,stock_at_export,stock_revision\n%s,,,%d,%d,%s\n"
                    .formatted(IMPORTED_SKU, stock + units, stock, row.group(2));
            send(request(Action.IMPORT, "", productId, units), POST, "/api/admin/products/import", sheet);
        }
    }

    private Answer purchase(Request request, Map<String, ?> body) {
        return Answer.of(send(request, POST, purchasePath(request), body));
    }

    private CompletableFuture<Answer> repeatPurchase(Request request, Map<String, ?> body, int attempt, long giveUpAt) {
        return sendOnce(request, attempt, POST, purchasePath(request), body).thenCompose(reply -> {
            if (reply.worthRepeating() && history.now() < giveUpAt) {
                return http.after(reply.retryAfter())
                        .thenCompose(_ -> repeatPurchase(request, body, attempt + 1, giveUpAt));
            }
            noteIfUnknown(request, reply);
            return CompletableFuture.completedFuture(Answer.of(reply));
        });
    }

    private static String purchasePath(Request request) {
        return "/api/sales/" + request.saleId() + "/purchases";
    }

    private Reply post(Action action, String aboutId, String path, @Nullable Object body) {
        return send(request(action, "", aboutId, 0), POST, path, body);
    }

    private Request request(Action action, String saleId, String aboutId, int quantity) {
        return new Request(id, action, saleId, aboutId, quantity, KEYS.incrementAndGet(), history.now());
    }

    private Reply send(Request request, HttpMethod method, String path, @Nullable Object body) {
        // A 202 comes before its order is stored, and until then the order is not found.
        boolean awaitsOrder = request.action() == Action.GET_CODE || request.action() == Action.CANCEL;
        Reply last = retry.send(
                attempt -> Http.await(sendOnce(request, attempt, method, path, body)),
                reply -> reply.worthRepeating() || (awaitsOrder && reply.status() == 404 && !stopping.getAsBoolean()));
        noteIfUnknown(request, last);
        return last;
    }

    private void noteIfUnknown(Request request, Reply last) {
        // A blocked buyer's repeat is refused, whatever came of the attempt before it.
        boolean isUnknown =
                (last.worthRepeating() && last.status() != 429) || last.code().equals("blocked");
        if (isUnknown && request.action().asksForOrder()) {
            history.addUnknownOutcome(id, request.saleId());
        }
    }

    private CompletableFuture<Reply> sendOnce(
            Request request, int attempt, HttpMethod method, String path, @Nullable Object body) {
        var headers = new HashMap<>(Shop.bearer(token.get()));
        if (request.action().asksForOrder()) {
            headers.put("Idempotency-Key", Long.toString(request.key()));
        }
        long sentAt = history.now();
        return http.sendAsync(method, path, headers, body)
                .whenComplete((reply, _) ->
                        history.add(new Exchange(request, attempt, sentAt, history.now(), Answer.of(reply))));
    }
}
