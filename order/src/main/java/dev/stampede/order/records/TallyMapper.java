package dev.stampede.order.records;

import dev.stampede.contracts.ledger.SaleOrders;
import dev.stampede.order.ledger.Ledger;
import dev.stampede.order.orders.OrderMapper;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;

/** Counts from the orders themselves, so that the guards are checked and not believed. */
@Mapper
interface TallyMapper {

    /** Also those that claim to have had money without one. */
    String WITH_PAYMENT =
            " FROM orders WHERE sale_id = #{saleId} AND (payment_started OR status IN ('PAID', 'REFUNDING', 'REFUNDED'))";

    record Units(long unpaid, long paid, long gone, long released, long flaggedAsHeld) {}

    @Select("""
            SELECT COALESCE(SUM(IF(status = 'UNPAID', quantity, 0)), 0) AS unpaid,
                COALESCE(SUM(IF(status = 'PAID', quantity, 0)), 0) AS paid,
                COALESCE(SUM(IF(holds_stock AND status NOT IN ('UNPAID', 'PAID')
                    AND (status IN ('REFUNDING', 'REFUNDED') OR shipment IS NOT NULL), quantity, 0)), 0) AS gone,
                COALESCE(SUM(IF(holds_stock, 0, quantity)), 0) AS released,
                COALESCE(SUM(IF(holds_stock, quantity, 0)), 0) AS flagged_as_held
            FROM orders WHERE sale_id = #{saleId}""")
    Units units(long saleId);

    @Select("""
            SELECT COALESCE(SUM(IF(status = 'UNPAID', quantity, 0)), 0) AS unpaid,
                   COALESCE(SUM(IF(status = 'PAID', quantity, 0)), 0) AS paid,
                   COALESCE(SUM(IF(holds_stock AND status NOT IN ('UNPAID', 'PAID'), quantity, 0)), 0) AS gone,
                   COALESCE(SUM(IF(status IN ('PAID', 'REFUNDING', 'REFUNDED'), total_cents, 0)), 0) AS paid_cents,
                   COALESCE(SUM(IF(status = 'REFUNDING', total_cents, 0)), 0) AS refunding_cents,
                   COALESCE(SUM(IF(status = 'REFUNDED', total_cents, 0)), 0) AS refunded_cents,
                   EXISTS (SELECT 1 FROM sale_ledger WHERE sale_id = #{saleId} AND settled) AS settled
            FROM orders WHERE sale_id = #{saleId}""")
    SaleOrders sumOrders(long saleId);

    @Select("SELECT COALESCE(SUM(held), 0) FROM sale_ledger WHERE sale_id = #{saleId}")
    long heldInLedger(long saleId);

    @Select("SELECT COALESCE(SUM(held), 0) FROM sale_buyers WHERE sale_id = #{saleId}")
    long heldByBuyers(long saleId);

    /** {@code ids} are the sale and its siblings. The ledger of one that has sold nothing has no limit yet. */
    @Select("<script>SELECT COUNT(*) FROM (SELECT buyer_id FROM orders WHERE holds_stock AND sale_id IN "
            + OrderMapper.IDS
            + " GROUP BY buyer_id HAVING SUM(quantity) > (SELECT MAX(limit_per_buyer) FROM sale_ledger WHERE sale_id IN "
            + OrderMapper.IDS + ")) buyers</script>")
    long buyersOverLimit(@Param("ids") List<Long> ids);

    @Select("<script>SELECT * FROM sale_ledger WHERE sale_id IN " + OrderMapper.IDS + "</script>")
    List<Ledger> ledgers(@Param("ids") List<Long> ids);

    @Select("""
            SELECT COUNT(serial) - COUNT(DISTINCT serial)
            FROM orders, JSON_TABLE(serials, '$[*]' COLUMNS (serial INT PATH '$')) units
            WHERE sale_id = #{saleId} AND holds_stock""")
    long serialsSoldTwice(long saleId);

    @Select("SELECT COUNT(*) FROM set_aside WHERE sale_id = #{saleId}")
    long setAside(long saleId);

    @Select("SELECT COUNT(*) FROM outbox WHERE kind = 'order_report' AND lane = #{saleId}")
    long undelivered(long saleId);

    @Select(
            "SELECT COUNT(*) FROM payments STRAIGHT_JOIN orders ON id = order_id WHERE followed AND sale_id = #{saleId}")
    long paymentsPolled(long saleId);

    @Select("SELECT COUNT(*)" + WITH_PAYMENT)
    long payments(long saleId);

    @Select("SELECT id" + WITH_PAYMENT + " ORDER BY RAND() LIMIT #{count}")
    List<String> somePayments(long saleId, int count);
}
