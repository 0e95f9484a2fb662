package dev.stampede.catalog.ad;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.conditions.update.UpdateWrapper;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import com.baomidou.mybatisplus.extension.plugins.pagination.PageDTO;
import com.google.common.base.Strings;
import dev.stampede.common.api.TimeOrNoneReader;
import java.time.Instant;
import java.util.List;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;

@Mapper
interface AdMapper extends BaseMapper<Ad> {

    /** Call it in the transaction of the insert. MyBatis-Plus cannot write a generated id back into a record. */
    default Ad lastInserted() {
        return selectOne(new QueryWrapper<Ad>().apply("id = LAST_INSERT_ID()"));
    }

    /** Sets only the fields that are given, so two edits of different fields do not undo each other. */
    default void edit(long id, AdFields fields) {
        var changes = new UpdateWrapper<Ad>()
                .set(fields.title() != null, "title", fields.title())
                .set(fields.imageUrl() != null, "image_url", fields.imageUrl())
                .set(fields.linkUrl() != null, "link_url", Strings.emptyToNull(fields.linkUrl()))
                .set(fields.position() != null, "position", fields.position())
                .set(fields.sortOrder() != null, "sort_order", fields.sortOrder())
                .set(fields.startsAt() != null, "starts_at", TimeOrNoneReader.toStore(fields.startsAt()))
                .set(fields.endsAt() != null, "ends_at", TimeOrNoneReader.toStore(fields.endsAt()));
        if (changes.getSqlSet() != null) {
            update(changes.eq("id", id));
        }
    }

    default List<Ad> list(long after, int count) {
        return selectList(
                PageDTO.of(1, count, false),
                new QueryWrapper<Ad>().gt("id", after).orderByAsc("id"));
    }

    /** If there are more than 1,000, those that start last are left for a later load. */
    default List<Ad> notEnded(Instant now) {
        var query =
                new QueryWrapper<Ad>().isNull("ends_at").or().gt("ends_at", now).orderByAsc(List.of("starts_at", "id"));
        return selectList(PageDTO.of(1, 1000, false), query);
    }

    /** True only for the first call on this database. */
    @Insert("INSERT IGNORE INTO demo_seeds (name) VALUES ('ads')")
    boolean claimDemoSeed();
}
