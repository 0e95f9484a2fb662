package dev.stampede.seckill.rebuild;

import dev.stampede.seckill.sale.Sale;

/** An event: the sale is about to open in Redis. A feature that keeps keys of its own for a sale restores them now. */
public record SaleLoading(Sale sale) {}
