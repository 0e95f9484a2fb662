package dev.stampede.seckill.sale;

import static java.util.Objects.requireNonNullElse;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import com.google.common.base.Splitter;
import dev.stampede.contracts.stream.SaleTerms;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code sales}. Redis keeps a copy as JSON for the purchase rules, so a new field must be an object and allow
 * for null: the copies that exist do not have it.
 *
 * @param version rises with every change but a restock
 * @param siblingGroup the ids of the sales that share one limit, this one included: rising, with commas
 */
@TableName("sales")
public record Sale(
        @TableId(type = IdType.INPUT) Long id,
        long productId,
        String name,
        long priceCents,
        int total,
        Boolean fromInventory,
        int limitPerBuyer,
        int payWithinSeconds,
        StockMode stockMode,
        Instant startsAt,
        Instant endsAt,
        @Nullable String demoKey,
        @Nullable Instant lineOpensAt,
        String seed,
        Integer version,
        @Nullable String siblingGroup,
        Boolean inviteOnly,
        @Nullable Instant accountsBefore) {

    public Sale {
        fromInventory = requireNonNullElse(fromInventory, false);
        version = requireNonNullElse(version, 0);
        inviteOnly = requireNonNullElse(inviteOnly, false);
    }

    public SaleTerms terms() {
        return new SaleTerms(id, productId, name, priceCents, limitPerBuyer, payWithinSeconds, siblingIds());
    }

    /** Its own id and those of its siblings, rising. The first stays the first, so it names the group. */
    public List<Long> groupIds() {
        return siblingGroup == null
                ? List.of(id)
                : Splitter.on(',')
                        .splitToStream(siblingGroup)
                        .map(Long::valueOf)
                        .toList();
    }

    public List<Long> siblingIds() {
        return groupIds().stream().filter(member -> !member.equals(id)).toList();
    }

    /** Differs after every change. */
    public String revision() {
        return total + " until " + endsAt + " version " + version;
    }
}
