package dev.stampede.order.intake;

import dev.stampede.common.handover.Outcome;
import java.util.List;
import java.util.Set;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;

@Mapper
interface IntakeMapper {

    @Select("""
            <script>SELECT id FROM (SELECT id FROM orders UNION ALL SELECT id FROM rejections) decided WHERE id IN
            <foreach collection="ids" item="id" open="(" separator="," close=")">#{id}</foreach></script>""")
    Set<String> alreadyDecided(@Param("ids") List<String> ticketIds);

    @Insert("INSERT INTO rejections (id, sale_id, buyer_id, reason) VALUES (#{id}, #{saleId}, #{buyerId}, #{reason})")
    void reject(String id, long saleId, long buyerId, Outcome reason);

    @Insert("""
            INSERT INTO set_aside (stream, entry_id, sale_id, fields, reason)
            VALUES (#{stream}, #{entryId}, #{saleId}, #{fields}, LEFT(#{reason}, 2000))
            ON DUPLICATE KEY UPDATE stream = stream""")
    void setAside(String stream, String entryId, @Nullable Long saleId, String fields, String reason);
}
