package dev.stampede.order.outbox;

import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

@Mapper
interface OutboxMapper {

    record Row(String id, String outcomes) {}

    /** Due a little later, because its writer is about to deliver it. */
    @Insert("""
            INSERT INTO outbox (id, sale_id, outcomes, due_at)
            VALUES (#{id}, #{saleId}, #{outcomes}, NOW(3) + INTERVAL 0.3 SECOND)""")
    void insert(String id, long saleId, String outcomes);

    @Select("SELECT id, outcomes FROM outbox WHERE due_at <= NOW(3) ORDER BY due_at LIMIT #{count}")
    List<Row> due(int count);

    @Update("UPDATE outbox SET due_at = NOW(3) + INTERVAL 0.3 SECOND WHERE id = #{id}")
    void postpone(String id);

    @Delete("""
            <script>DELETE FROM outbox WHERE id IN
            <foreach collection="ids" item="id" open="(" separator="," close=")">#{id}</foreach></script>""")
    void deleteAll(@Param("ids") List<String> ids);
}
