package dev.stampede.order.intake;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;

/** The dead letters, in the table {@code set_aside}. An entry's id is its partition and its id in the stream: {@code 3-1767225600000-0}. */
@Mapper
interface DeadLetterMapper {
    String ID = "CONCAT(REGEXP_SUBSTR(stream, '[0-9]+'), '-', entry_id)";
    String SELECT = "SELECT " + ID + " AS id, CAST(sale_id AS CHAR) AS sale_id, fields, reason FROM set_aside";

    /** {@code fields} is the stream entry as JSON. */
    @Schema(name = "SetAsideEntry")
    record DeadLetter(String id, @Nullable String saleId, String fields, String reason) {}

    @Insert("""
            INSERT INTO set_aside (stream, entry_id, sale_id, fields, reason)
            VALUES (#{stream}, #{entryId}, #{saleId}, #{fields}, LEFT(#{reason}, 2000))
            ON DUPLICATE KEY UPDATE stream = stream""")
    void add(String stream, String entryId, @Nullable Long saleId, String fields, String reason);

    /** An entry whose sale could not be read may be any sale's. */
    @Select(SELECT + " WHERE (#{saleId} IS NULL OR sale_id IS NULL OR sale_id = #{saleId}) AND " + ID
            + " > #{after} ORDER BY id LIMIT #{count}")
    List<DeadLetter> page(@Nullable Long saleId, String after, int count);

    @Select(SELECT + " WHERE " + ID + " = #{id}")
    Optional<DeadLetter> find(String id);

    @Delete("DELETE FROM set_aside WHERE " + ID + " = #{id}")
    void delete(String id);
}
