package dev.stampede.catalog.product;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

@Mapper
interface ProductMapper extends BaseMapper<Product> {

    @Insert("""
            INSERT INTO products (name, description, price_cents, image_url)
            VALUES (#{name}, COALESCE(#{description}, ''), #{priceCents}, #{imageUrl})""")
    void create(ProductFields fields);

    /** Only right in the transaction that made the row. */
    @Select("SELECT * FROM products WHERE id = LAST_INSERT_ID()")
    Product justCreated();

    @Update("""
            UPDATE products SET name = COALESCE(#{fields.name}, name),
                description = COALESCE(#{fields.description}, description),
                price_cents = COALESCE(#{fields.priceCents}, price_cents),
                image_url = COALESCE(#{fields.imageUrl}, image_url)
            WHERE id = #{id}""")
    void edit(long id, ProductFields fields);

    /** LOCATE, not LIKE, so that % and _ in the text are only text. */
    @Select("SELECT * FROM products WHERE id > #{after} AND LOCATE(#{text}, name) > 0 ORDER BY id LIMIT #{count}")
    List<Product> search(String text, long after, int count);

    @Insert("""
            INSERT INTO products (demo_key, name, description, price_cents)
            VALUES (#{demoKey}, #{name}, #{description}, #{priceCents})
            ON DUPLICATE KEY UPDATE id = id""")
    void createForDemo(String demoKey, String name, String description, long priceCents);
}
