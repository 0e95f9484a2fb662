package dev.stampede.catalog.search;

import com.google.common.collect.Lists;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

/** The versions that tell each instance's index which products have changed. */
@Mapper
public interface SearchMapper {

    /** What the index needs of a product. */
    record Row(
            long id,
            long searchVersion,
            String name,
            String description,
            @Nullable String sku,
            @Nullable String optionName,
            @Nullable Long variantOf,
            boolean onSale) {}

    /** Call it last in the transaction of a change, because other edits wait from here until the commit. */
    default void markChanged(List<Long> ids) {
        if (!ids.isEmpty()) {
            raiseVersion();
            Lists.partition(ids, 1000).forEach(this::giveVersion);
        }
    }

    /** The highest version and id in the table. A row that was inserted by hand keeps version 0, and shows only by its id. */
    record Progress(long version, long lastIdOfVersionZero) {}

    @Select("""
            SELECT version, (SELECT COALESCE(MAX(id), 0) FROM products WHERE search_version = 0) AS last_id_of_version_zero
            FROM search_version""")
    Progress progress();

    /** The next rows by version and id. */
    @Select("""
            SELECT id, search_version, name, description, sku, option_name, variant_of, on_sale
            FROM products FORCE INDEX (by_search_version)
            WHERE (search_version > #{version} OR (search_version = #{version} AND id > #{id})) AND search_version <= #{lastVersion}
            ORDER BY search_version, id LIMIT 500""")
    List<Row> after(long version, long id, long lastVersion);

    @Update("UPDATE search_version SET version = version + 1")
    void raiseVersion();

    @Update("""
            <script>UPDATE products SET search_version = (SELECT version FROM search_version) WHERE id IN
            <foreach collection="ids" item="id" open="(" separator="," close=")">#{id}</foreach></script>""")
    void giveVersion(@Param("ids") List<Long> ids);
}
