package seckill;

import com.baomidou.mybatisplus.core.toolkit.IdWorker;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

/** The routes of a sale. Ids are sent as strings, because JavaScript would round a long. */
@RestController
class SaleController {

    private static final int MAX_STOCK = 1_000_000;
    private static final int MAX_KEY_LENGTH = 64;

    record NewSale(int stock) {}

    private final PurchaseService purchases;

    SaleController(PurchaseService purchases) {
        this.purchases = purchases;
    }

    @PostMapping("/sales")
    ResponseEntity<?> create(@RequestBody NewSale request) {
        if (request.stock() < 1 || request.stock() > MAX_STOCK) {
            return refuse(HttpStatus.BAD_REQUEST, "stock_out_of_range");
        }
        var sale = new Sale(IdWorker.getId(), request.stock());
        purchases.open(sale);
        return ResponseEntity.status(HttpStatus.CREATED).body(Map.of("id", Long.toString(sale.id())));
    }

    /** The buyer is a plain header, so that the course can leave signing in out. */
    @PostMapping("/sales/{saleId}/purchases")
    ResponseEntity<?> buy(
            @PathVariable long saleId,
            @RequestHeader("X-Buyer") long buyer,
            @RequestHeader("Idempotency-Key") String key) {
        if (key.length() > MAX_KEY_LENGTH) {
            return refuse(HttpStatus.BAD_REQUEST, "key_too_long");
        }
        return switch (purchases.buy(saleId, buyer, key)) {
            case PurchaseResult.Won won -> ResponseEntity.ok(Map.of("orderId", Long.toString(won.orderId())));
            case PurchaseResult.Refused.NO_SUCH_SALE -> refuse(HttpStatus.NOT_FOUND, "no_such_sale");
            case PurchaseResult.Refused.SOLD_OUT -> refuse(HttpStatus.CONFLICT, "sold_out");
            case PurchaseResult.Refused.LIMIT_REACHED -> refuse(HttpStatus.CONFLICT, "limit_reached");
        };
    }

    static ResponseEntity<?> refuse(HttpStatus status, String code) {
        return ResponseEntity.status(status).body(Map.of("code", code));
    }
}
