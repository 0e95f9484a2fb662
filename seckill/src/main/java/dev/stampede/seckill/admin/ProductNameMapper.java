package dev.stampede.seckill.admin;

import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Update;

/** The table {@code product_names}. It has the newest rename of each product, so one that comes late or twice does no harm. */
@Mapper
interface ProductNameMapper {

    /** MySQL makes the assignments from left to right, so the name is set while the row still has its old number. */
    @Insert("""
            INSERT INTO product_names (product_id, number, name)
            SELECT * FROM JSON_TABLE(#{renamesJson}, '$[*]' COLUMNS (
                id BIGINT PATH '$.productId', new_number BIGINT PATH '$.number', new_name VARCHAR(200) PATH '$.name')) renames
            ORDER BY id
            ON DUPLICATE KEY UPDATE name = IF(new_number >= number, new_name, name), number = GREATEST(number, new_number)""")
    void keepNewest(String renamesJson);

    /** False if the sale has that name already. */
    @Update("""
            UPDATE sales s JOIN product_names p ON p.product_id = s.product_id SET s.name = p.name, s.version = s.version + 1
            WHERE s.id = #{saleId} AND CAST(s.name AS BINARY) <> CAST(p.name AS BINARY)""")
    boolean copyToSale(long saleId);
}
