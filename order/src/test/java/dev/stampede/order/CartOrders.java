package dev.stampede.order;

import dev.stampede.order.Client.Answer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;

/** The steps that tests of orders from carts share. Each test has a new buyer, and ends with every stub working. */
public abstract class CartOrders {

    protected static final long PRICE = 250;

    protected final OrderService service = OrderService.SHARED;
    protected final long buyerId = service.newId();
    protected final Client buyer = service.asBuyer(buyerId);
    protected final Client admin = service.asAdmin();

    @AfterEach
    protected void recoverStubs() {
        List.of(service.auth, service.cart, service.catalog, service.provider).forEach(Stub::recover);
        service.cart.setRemovals(CartStub.Removals.WORK);
    }

    /** A new product that costs {@link #PRICE}. */
    protected long productWithStock(int units) {
        long productId = service.newId();
        service.catalog.setPrice(productId, PRICE);
        if (units > 0) {
            admin.post(restockPath(productId), Map.of("quantity", units)).expect(200);
        }
        return productId;
    }

    protected static String restockPath(long productId) {
        return "/api/admin/inventory/" + productId + "/restock";
    }

    protected long available(long productId) {
        return service.asVisitor()
                .get("/api/inventory/" + productId)
                .expect(200)
                .number("available");
    }

    /** Checks out a cart with that one line, and returns the order's id. */
    protected String order(long productId, int quantity) {
        service.cart.add(buyerId, productId, quantity);
        return buyer.post("/api/orders").expect(201).text("id");
    }

    protected String status(String orderId) {
        return buyer.get("/api/orders/" + orderId).expect(200).text("status");
    }

    /** Sends all the requests before it waits for any answer. */
    protected static List<Answer> atOnce(int count, IntFunction<CompletableFuture<Answer>> request) {
        var pending = IntStream.range(0, count).mapToObj(request).toList();
        return pending.stream().map(CompletableFuture::join).toList();
    }
}
