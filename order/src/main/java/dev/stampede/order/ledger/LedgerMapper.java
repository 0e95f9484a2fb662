package dev.stampede.order.ledger;

import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

/** The tables {@code sale_ledger} and {@code sale_buyers}. Lock a sale's ledger before changing either. */
@Mapper
public interface LedgerMapper {

    /** A row of {@code sale_buyers}. */
    record Holding(long buyerId, int held) {}

    /** Makes the row if it is missing. The total only rises, so tickets from before and after a restock may come in any order. */
    @Insert("""
            INSERT INTO sale_ledger (sale_id, epoch, total, limit_per_buyer, held)
            VALUES (#{saleId}, 0, #{total}, #{limitPerBuyer}, 0) AS new
            ON DUPLICATE KEY UPDATE total = GREATEST(sale_ledger.total, new.total),
                limit_per_buyer = GREATEST(sale_ledger.limit_per_buyer, new.limit_per_buyer)""")
    void open(long saleId, int total, int limitPerBuyer);

    @Select("SELECT * FROM sale_ledger WHERE sale_id = #{saleId} FOR UPDATE")
    Ledger lock(long saleId);

    /** False if the ledger is already at that epoch or past it. */
    @Update("UPDATE sale_ledger SET epoch = #{epoch} WHERE sale_id = #{saleId} AND epoch < #{epoch}")
    boolean raiseEpoch(long saleId, long epoch);

    @Update("UPDATE sale_ledger SET settled = TRUE WHERE sale_id = #{saleId}")
    void markSettled(long saleId);

    /** The table's own check fails the transaction if this would pass the total or zero. */
    @Update("UPDATE sale_ledger SET held = held + #{units} WHERE sale_id = #{saleId}")
    void addHeld(long saleId, int units);

    /** A batch travels as one JSON list. MyBatis's foreach would build and parse a new statement for each. */
    @Select("""
            SELECT buyer_id, held
            FROM JSON_TABLE(#{buyerIdsJson}, '$[*]' COLUMNS (id BIGINT PATH '$')) batch
            STRAIGHT_JOIN sale_buyers ON sale_id = #{saleId} AND buyer_id = batch.id""")
    List<Holding> holdings(long saleId, String buyerIdsJson);

    @Insert("""
            INSERT INTO sale_buyers (sale_id, buyer_id, held)
            SELECT #{saleId}, buyer, units
            FROM JSON_TABLE(#{holdingsJson}, '$[*]' COLUMNS (buyer BIGINT PATH '$.buyerId', units INT PATH '$.held')) batch
            ON DUPLICATE KEY UPDATE held = units""")
    void saveHoldings(long saleId, String holdingsJson);
}
