package dev.stampede.seckill.sale;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import com.baomidou.mybatisplus.core.toolkit.Wrappers;
import com.google.common.base.Joiner;
import dev.stampede.contracts.error.ErrorCode;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** The tables {@code sales} and {@code restocks}. */
@Mapper
public interface SaleMapper extends BaseMapper<Sale> {

    default Sale require(long id) {
        return Optional.ofNullable(selectById(id)).orElseThrow(() -> ErrorCode.UNKNOWN_ID.exception("sale", id));
    }

    /** Call it only in the transaction that inserted the row. */
    @Select("SELECT * FROM sales WHERE id = LAST_INSERT_ID()")
    Sale justCreated();

    default List<Sale> notEnded(Instant now) {
        return selectList(Wrappers.<Sale>query().gt("ends_at", now).orderByAsc("starts_at"));
    }

    @Select("SELECT id FROM sales WHERE ends_at > #{time} ORDER BY ends_at DESC LIMIT 2000")
    List<Long> idsEndingAfter(Instant time);

    @Select("SELECT COUNT(*) FROM sales WHERE ends_at > #{now}")
    int countNotEnded(Instant now);

    /** Changes when a sale is made or changed, or ends. It costs far less than reading the rows. */
    @Select(
            "SELECT COALESCE(SUM(CRC32(CONCAT_WS(' ', id, total, ends_at, version))), 0) FROM sales WHERE ends_at > #{now}")
    long checksumOfNotEnded(Instant now);

    default List<Sale> newest(long before, int count) {
        return selectList(
                Wrappers.<Sale>query().lt("id", before).orderByDesc("id").last("LIMIT " + count));
    }

    @Select("SELECT id FROM sales WHERE demo_key = #{demoKey}")
    Optional<Long> idOfDemo(String demoKey);

    @Select("SELECT * FROM sales WHERE id = #{id} FOR UPDATE")
    Sale lock(long id);

    /** Waits for a transaction that is making or changing the sale, and then reads it. Empty if it was never committed. */
    @Select("SELECT * FROM sales WHERE id = #{id} FOR UPDATE")
    Optional<Sale> findAfterChanges(long id);

    /** A sale and its siblings, in the order of their ids. */
    default List<Sale> group(long id) {
        return require(id).groupIds().stream().map(this::require).toList();
    }

    /** Locks a sale and its siblings, in the order of their ids. */
    default List<Sale> lockGroup(long id) {
        Sale first = lock(require(id).groupIds().getFirst());
        return first.groupIds().stream().map(this::lock).toList();
    }

    default void setGroup(List<Long> ids) {
        update(Wrappers.<Sale>update()
                .set("sibling_group", Joiner.on(',').join(ids))
                .setSql("version = version + 1")
                .in("id", ids));
    }

    @Update("""
            UPDATE sales SET product_id = #{to.productId}, name = #{to.name}, price_cents = #{to.priceCents},
                from_inventory = #{to.fromInventory},
                total = #{to.total}, limit_per_buyer = #{to.limitPerBuyer}, pay_within_seconds = #{to.payWithinSeconds},
                stock_mode = #{to.stockMode}, starts_at = #{to.startsAt}, ends_at = #{to.endsAt},
                line_opens_at = #{to.lineOpensAt}, invite_only = #{to.inviteOnly}, accounts_before = #{to.accountsBefore},
                version = version + 1
            WHERE id = #{id}""")
    void edit(long id, Sale to);

    /** A coming sale's start moves too, so that it does not end before it starts. */
    @Update("""
            UPDATE sales SET ends_at = #{now}, starts_at = LEAST(starts_at, #{now}),
                line_opens_at = LEAST(line_opens_at, #{now}), version = version + 1
            WHERE id = #{id} AND ends_at > #{now}""")
    void close(long id, Instant now);

    @Update("UPDATE sales SET total = total + #{quantity} WHERE id = #{id}")
    void addStock(long id, int quantity);

    @Select(
            "SELECT quantity FROM restocks WHERE sale_id = #{saleId} AND admin_id = #{adminId} AND request_key = #{key}")
    Optional<Integer> restockedQuantity(long saleId, long adminId, String key);

    @Insert(
            "INSERT INTO restocks (sale_id, admin_id, request_key, quantity) VALUES (#{saleId}, #{adminId}, #{key}, #{quantity})")
    void recordRestock(long saleId, long adminId, String key, int quantity);

    /** True only after MySQL was restored to an earlier state. Otherwise Redis never has a higher version. */
    @Update("UPDATE sales SET version = #{versionInRedis} + 1 WHERE id = #{id} AND version < #{versionInRedis}")
    boolean raiseVersionPast(long id, int versionInRedis);
}
