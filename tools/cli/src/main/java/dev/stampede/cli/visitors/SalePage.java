package dev.stampede.cli.visitors;

import static io.netty.handler.codec.http.HttpMethod.GET;
import static java.util.Objects.requireNonNullElse;

import dev.stampede.cli.http.EventReader;
import dev.stampede.cli.http.Http;
import dev.stampede.cli.http.Reply;
import dev.stampede.cli.http.Retry;
import dev.stampede.cli.targets.Buyer;
import dev.stampede.cli.targets.Shop;
import dev.stampede.cli.terminal.Waiting;
import io.netty.handler.codec.http.HttpMethod;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One visitor's open page. It sends what {@code web/src/shop/sale.js} sends, and {@code VisitorsTest} holds it to that. */
final class SalePage implements EventReader.Listener {

    private static final Pattern FILES = Pattern.compile("/web/[^\"]+");
    private static final Map<String, String> FILE_HEADERS = Map.of("Accept-Encoding", "gzip");
    private static final Duration LEAST_WAIT_FOR_A_STREAM = Duration.ofSeconds(5);
    private static final Duration WINNERS_POLL = Duration.ofSeconds(2);

    private final Visitors crowd;
    private final Buyer buyer;
    private final String salePath;
    private final List<TrueStock.Showing> earlier = new ArrayList<>();
    private final CountDownLatch hasOrder = new CountDownLatch(1);
    private @Nullable ShownSale sale;
    private volatile boolean hasStream = true;
    private volatile boolean hasClicked;

    SalePage(Visitors crowd, Buyer buyer) {
        this.crowd = crowd;
        this.buyer = buyer;
        this.salePath = "/api/sales/" + crowd.sale().id();
    }

    /** The first view, with an empty cache. */
    void open() {
        FILES.matcher(file("/").text()).results().forEach(link -> file(link.group()));
        JsonNode first = send(crowd.pages(), GET, salePath, null).body();
        if (first.has("productId")) {
            show(ShownSale.of(first));
            file("/web/no-picture.svg");
            String products = "/api/products?ids=" + first.path("productId").asString();
            send(crowd.pages(), GET, products, null)
                    .body()
                    .at("/items/0/imageUrl")
                    .stringValueOpt()
                    .ifPresent(this::file);
        }
        listen();
    }

    synchronized boolean showsSoldOut() {
        return sale != null && sale.isSoldOut();
    }

    /** For a winner. False if the page did not hear in time that their ticket is an order. Without a stream it polls. */
    boolean awaitOrder(Duration patience) {
        long giveUpAt = crowd.history().now() + patience.toMillis();
        while (!Waiting.opens(hasOrder, WINNERS_POLL)) {
            if (crowd.history().now() > giveUpAt) {
                return false;
            }
            if (!hasStream) {
                readTickets();
            }
        }
        return true;
    }

    void noteClick() {
        hasClicked = true;
    }

    private void reloadSale() {
        Reply reply = send(crowd.pages(), GET, salePath, null);
        if (reply.succeeded()) {
            show(ShownSale.of(reply.body()));
        }
    }

    /** Repeated, as the page does, until it has an answer. */
    Reply send(Http http, HttpMethod method, String path, @Nullable Object body) {
        return Retry.AS_TOLD.send(
                _ -> http.send(method, path, Shop.bearer(buyer.token()), body),
                reply -> reply.worthRepeating() && !crowd.hasLeft());
    }

    /** Every stock that the page has shown, the present one until {@code end}. */
    synchronized List<TrueStock.Showing> showings(long end) {
        var all = new ArrayList<>(earlier);
        // A page that never showed the sale was wrong from the start.
        all.add(new TrueStock.Showing(
                requireNonNullElse(sale, new ShownSale(-1, 0, crowd.sale().startsAt())), end));
        return all;
    }

    @Override
    public void onEvent(String name, String json) {
        hasStream = true;
        if (name.equals("sale")) {
            show(crowd.parseSale(json));
        } else if (name.equals("tickets")) {
            showTickets(json);
        }
    }

    /** A page without a stream polls, and asks for a stream again. */
    @Override
    public void onEnd(Reply reply) {
        hasStream = reply.succeeded();
        crowd.inBackground(() -> {
            if (!reply.succeeded()) {
                long wait = Math.max(
                        LEAST_WAIT_FOR_A_STREAM.toMillis(), reply.retryAfter().toMillis());
                Waiting.pause(ThreadLocalRandom.current().nextLong(wait, wait * 3 / 2));
                reloadSale();
                if (hasClicked) {
                    readTickets();
                }
            } else {
                Waiting.pause(ThreadLocalRandom.current().nextLong(1000));
            }
            listen();
        });
    }

    private void listen() {
        crowd.streams().listen(salePath + "/events", Shop.bearer(buyer.token()), this);
    }

    private Reply file(String path) {
        // Only the page itself is read, so it is asked for as plain text.
        Map<String, String> headers = path.equals("/") ? Map.of() : FILE_HEADERS;
        return Retry.AS_TOLD.send(_ -> crowd.pages().send(GET, path, headers, null), Reply::worthRepeating);
    }

    private void readTickets() {
        showTickets(
                send(crowd.pages(), GET, salePath + "/tickets?limit=20", null).text());
    }

    private void showTickets(String json) {
        if (json.contains("\"orderId\"")) {
            hasOrder.countDown();
        }
    }

    private synchronized void show(ShownSale next) {
        if (sale == null || next.readAt() > sale.readAt()) {
            if (sale != null && next.available() != sale.available()) {
                earlier.add(new TrueStock.Showing(sale, crowd.history().now()));
            }
            sale = next;
        }
    }
}
