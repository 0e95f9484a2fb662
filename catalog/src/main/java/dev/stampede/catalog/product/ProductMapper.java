package dev.stampede.catalog.product;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

@Mapper
interface ProductMapper extends BaseMapper<Product> {

    @Insert("""
            INSERT INTO products (name, description, price_cents, image_url, on_sale)
            VALUES (#{name}, COALESCE(#{description}, ''), #{priceCents}, NULLIF(#{imageUrl}, ''), COALESCE(#{onSale}, TRUE))""")
    void create(ProductFields fields);

    /** Only right in the transaction that made the row. */
    @Select("SELECT * FROM products WHERE id = LAST_INSERT_ID()")
    Product justCreated();

    @Select("SELECT * FROM products WHERE id = #{id}")
    Optional<Product> find(long id);

    @Update("""
            UPDATE products SET name = COALESCE(#{fields.name}, name),
                description = COALESCE(#{fields.description}, description),
                price_cents = COALESCE(#{fields.priceCents}, price_cents),
                image_url = NULLIF(COALESCE(#{fields.imageUrl}, image_url), ''),
                on_sale = COALESCE(#{fields.onSale}, on_sale)
            WHERE id = #{id}""")
    void edit(long id, ProductFields fields);

    /** LOCATE, not LIKE, so that % and _ in the text are only text. */
    @Select("""
            SELECT * FROM products WHERE id > #{after} AND (on_sale OR #{offSaleToo}) AND LOCATE(#{text}, name) > 0
            ORDER BY id LIMIT #{count}""")
    List<Product> search(String text, boolean offSaleToo, long after, int count);

    @Select("SELECT id FROM products WHERE id > #{after} ORDER BY id LIMIT 1000")
    List<Long> idsAfter(long after);

    /** The id is given, because an insert that meets a duplicate would use up a generated one. */
    @Insert("""
            INSERT INTO products (id, demo_key, name, description, price_cents, image_url)
            VALUES (#{id}, #{demoKey}, #{name}, #{description}, #{priceCents},
                CONCAT('/images/products/', #{demoKey}, '.svg'))
            ON DUPLICATE KEY UPDATE id = id""")
    void createForDemo(long id, String demoKey, String name, String description, long priceCents);
}
