package dev.stampede.seckill.sale;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import dev.stampede.common.handover.SaleTerms;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code sales}. Only {@code total} and {@code endsAt} ever change. Redis keeps a copy as JSON for the purchase
 * rules, so a new field must be nullable: the copies that exist do not have it.
 */
@TableName("sales")
public record Sale(
        @TableId(type = IdType.INPUT) Long id,
        long productId,
        String name,
        long priceCents,
        int total,
        int limitPerBuyer,
        int payWithinSeconds,
        StockMode stockMode,
        Instant startsAt,
        Instant endsAt,
        @Nullable String demoKey,
        @Nullable Instant lineOpensAt,
        String seed) {

    public SaleTerms terms() {
        return new SaleTerms(id, productId, name, priceCents, limitPerBuyer, payWithinSeconds);
    }

    /** Differs after every restock and after a close. */
    public String revision() {
        return total + " until " + endsAt;
    }
}
