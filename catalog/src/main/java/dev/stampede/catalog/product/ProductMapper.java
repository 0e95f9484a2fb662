package dev.stampede.catalog.product;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.conditions.update.UpdateWrapper;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import com.baomidou.mybatisplus.extension.plugins.pagination.PageDTO;
import com.google.common.base.Strings;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;

@Mapper
interface ProductMapper extends BaseMapper<Product> {

    /** Call it in the transaction of the insert. MyBatis-Plus cannot write a generated id back into a record. */
    default Product lastInserted() {
        return selectOne(new QueryWrapper<Product>().apply("id = LAST_INSERT_ID()"));
    }

    default Optional<Product> find(long id) {
        return Optional.ofNullable(selectById(id));
    }

    /** Sets only the fields that are given, so two edits of different fields do not undo each other. */
    default void edit(long id, ProductFields fields) {
        var changes = new UpdateWrapper<Product>()
                .set(fields.name() != null, "name", fields.name())
                .set(fields.description() != null, "description", fields.description())
                .set(fields.priceCents() != null, "price_cents", fields.priceCents())
                .set(fields.imageUrl() != null, "image_url", Strings.emptyToNull(fields.imageUrl()))
                .set(fields.onSale() != null, "on_sale", fields.onSale());
        if (changes.getSqlSet() != null) {
            update(changes.eq("id", id));
        }
    }

    /** Uses LOCATE and not LIKE, so that % and _ in the text are not wildcards. */
    default List<Product> search(String text, boolean offSaleToo, long after, int count) {
        var query = new QueryWrapper<Product>()
                .gt("id", after)
                .eq(!offSaleToo, "on_sale", true)
                .apply(!text.isEmpty(), "LOCATE({0}, name) > 0", text)
                .orderByAsc("id");
        return selectList(PageDTO.of(1, count, false), query);
    }

    default List<Long> idsAfter(long after) {
        return selectObjs(new QueryWrapper<Product>()
                .select("id")
                .gt("id", after)
                .orderByAsc("id")
                .last("LIMIT 1000"));
    }

    /** The id is given, because an insert that meets a duplicate would use up a generated one. */
    @Insert("""
            INSERT INTO products (id, demo_key, name, description, price_cents, image_url)
            VALUES (#{id}, #{demoKey}, #{name}, #{description}, #{priceCents},
                CONCAT('/images/products/', #{demoKey}, '.svg'))
            ON DUPLICATE KEY UPDATE id = id""")
    void createForDemo(long id, String demoKey, String name, String description, long priceCents);
}
