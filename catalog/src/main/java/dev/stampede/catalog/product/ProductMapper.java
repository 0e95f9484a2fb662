package dev.stampede.catalog.product;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.conditions.update.UpdateWrapper;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import com.baomidou.mybatisplus.extension.plugins.pagination.PageDTO;
import com.google.common.base.Strings;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;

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
                .set(fields.sku() != null, "sku", fields.sku())
                .set(fields.variantOf() != null, "variant_of", fields.parentId())
                .set(fields.option() != null, "option_name", Strings.emptyToNull(fields.option()))
                .set(fields.onSale() != null, "on_sale", fields.onSale());
        if (changes.getSqlSet() != null) {
            update(changes.eq("id", id));
        }
    }

    default Optional<Product> lock(long id) {
        return Optional.ofNullable(
                selectOne(new QueryWrapper<Product>().eq("id", id).last("FOR UPDATE")));
    }

    default boolean hasVariants(long id) {
        return exists(new QueryWrapper<Product>().eq("variant_of", id));
    }

    record Parent(long id, long variantOf) {}

    @Select("""
            <script>SELECT id, variant_of FROM products WHERE variant_of IS NOT NULL AND id IN
            <foreach collection="ids" item="id" open="(" separator="," close=")">#{id}</foreach></script>""")
    List<Parent> parentsOf(@Param("ids") List<Long> ids);

    /** Among a parent and its variants. Letter case does not matter. */
    @Select("""
            SELECT COUNT(*) FROM products
            WHERE (id = #{parentId} OR variant_of = #{parentId}) AND option_name = #{option} COLLATE utf8mb4_0900_as_ci""")
    int countWithOption(long parentId, String option);

    /** The parents and the variants of these products. */
    default List<Long> relativesOf(List<Long> ids) {
        List<Long> variants =
                selectObjs(new QueryWrapper<Product>().select("id").in("variant_of", ids));
        List<Long> parents = selectObjs(
                new QueryWrapper<Product>().select("variant_of").in("id", ids).isNotNull("variant_of"));
        return Stream.concat(variants.stream(), parents.stream()).toList();
    }

    @Select("SELECT id FROM products WHERE option_name IS NULL AND id IN (SELECT variant_of FROM products)")
    Set<Long> idsWithVariantRequired();

    @Select("SELECT COALESCE(MAX(id), 0) FROM products")
    long lastId();

    /** The variants of one product, or else the products that are no variants. */
    default List<Product> onSale(@Nullable Long variantOf, long after, int count) {
        var query = new QueryWrapper<Product>()
                .gt("id", after)
                .eq("on_sale", true)
                .isNull(variantOf == null, "variant_of")
                .eq(variantOf != null, "variant_of", variantOf)
                .orderByAsc("id");
        return selectList(PageDTO.of(1, count, false), query);
    }

    default List<Product> all(@Nullable Long variantOf, boolean newestFirst, long cursor, int count) {
        var query = new QueryWrapper<Product>()
                .eq(variantOf != null, "variant_of", variantOf)
                .lt(newestFirst, "id", cursor)
                .gt(!newestFirst, "id", cursor)
                .orderBy(true, !newestFirst, "id");
        return selectList(PageDTO.of(1, count, false), query);
    }

    default List<Product> withIds(List<Long> ids, boolean newestFirst) {
        return selectList(new QueryWrapper<Product>().in("id", ids).orderBy(true, !newestFirst, "id"));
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
            INSERT INTO products (id, demo_key, sku, name, description, price_cents, image_url)
            VALUES (#{id}, #{demoKey}, UPPER(#{demoKey}), #{name}, #{description}, #{priceCents},
                CONCAT('/images/products/', #{demoKey}, '.svg'))
            ON DUPLICATE KEY UPDATE id = id""")
    void createForDemo(long id, String demoKey, String name, String description, long priceCents);

    /** True only for the first call on this database. */
    @Insert("INSERT IGNORE INTO demo_seeds (name) VALUES ('variants')")
    boolean claimDemoSeed();

    /** False if the SKU is taken, or the demo's product is not there. */
    @Insert("""
            INSERT IGNORE INTO products (sku, name, description, price_cents, image_url, variant_of, option_name)
            SELECT #{sku}, name, '', price_cents, NULL, id, #{option} FROM products WHERE demo_key = #{demoKey}""")
    boolean createVariantForDemo(String demoKey, String sku, String option);
}
