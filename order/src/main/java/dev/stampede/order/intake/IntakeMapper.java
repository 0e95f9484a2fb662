package dev.stampede.order.intake;

import dev.stampede.common.handover.Outcome;
import java.util.Set;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;

@Mapper
interface IntakeMapper {

    @Select("""
            SELECT ticket
            FROM JSON_TABLE(#{ticketIdsJson}, '$[*]' COLUMNS (ticket CHAR(28) CHARACTER SET ascii COLLATE ascii_bin PATH '$')) batch
            LEFT JOIN orders ON orders.id = ticket
            LEFT JOIN rejections ON rejections.id = ticket
            WHERE orders.id IS NOT NULL OR rejections.id IS NOT NULL""")
    Set<String> alreadyDecided(String ticketIdsJson);

    @Insert("INSERT INTO rejections (id, sale_id, buyer_id, reason) VALUES (#{id}, #{saleId}, #{buyerId}, #{reason})")
    void reject(String id, long saleId, long buyerId, Outcome reason);

    @Insert("""
            INSERT INTO set_aside (stream, entry_id, sale_id, fields, reason)
            VALUES (#{stream}, #{entryId}, #{saleId}, #{fields}, LEFT(#{reason}, 2000))
            ON DUPLICATE KEY UPDATE stream = stream""")
    void setAside(String stream, String entryId, @Nullable Long saleId, String fields, String reason);
}
