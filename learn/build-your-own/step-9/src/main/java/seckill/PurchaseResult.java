package seckill;

/** What a buyer is told. */
sealed interface PurchaseResult {

    record Won(long orderId) implements PurchaseResult {}

    enum Refused implements PurchaseResult {
        NO_SUCH_SALE,
        SOLD_OUT,
        LIMIT_REACHED
    }
}
