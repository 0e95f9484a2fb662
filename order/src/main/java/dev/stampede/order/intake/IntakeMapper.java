package dev.stampede.order.intake;

import dev.stampede.common.handover.Outcome;
import java.util.Set;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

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
}
