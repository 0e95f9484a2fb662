package dev.stampede.seckill.sale;

import dev.stampede.contracts.WireName;
import dev.stampede.contracts.error.ErrorCode;

/** How Redis keeps a sale's stock. */
public enum StockMode implements WireName {
    /** A number. */
    COUNTER(10_000_000),
    /** A list with a serial for each unit, so a buyer learns which units they got. */
    TOKENS(1_000_000);

    private final int maxStock;

    StockMode(int maxStock) {
        this.maxStock = maxStock;
    }

    public void checkStock(long total) {
        if (total > maxStock) {
            throw ErrorCode.TOO_MUCH_FOR_STOCK_MODE.exception(this, maxStock);
        }
    }
}
