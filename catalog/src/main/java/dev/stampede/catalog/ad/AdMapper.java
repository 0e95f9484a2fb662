package dev.stampede.catalog.ad;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

@Mapper
interface AdMapper {

    @Insert("""
            INSERT INTO ads (title, image_url, link_url, position, sort_order, starts_at, ends_at)
            VALUES (#{title}, #{imageUrl}, NULLIF(#{linkUrl}, ''), COALESCE(#{position}, 'hero'),
                COALESCE(#{sortOrder}, 0), #{startsAt}, #{endsAt})""")
    void create(AdFields fields);

    /** Only right in the transaction that made the row. */
    @Select("SELECT * FROM ads WHERE id = LAST_INSERT_ID()")
    Ad justCreated();

    @Select("SELECT * FROM ads WHERE id = #{id}")
    Optional<Ad> find(long id);

    @Update("""
            UPDATE ads SET title = COALESCE(#{fields.title}, title),
                image_url = COALESCE(#{fields.imageUrl}, image_url),
                link_url = NULLIF(COALESCE(#{fields.linkUrl}, link_url), ''),
                position = COALESCE(#{fields.position}, position),
                sort_order = COALESCE(#{fields.sortOrder}, sort_order),
                starts_at = COALESCE(#{fields.startsAt}, starts_at),
                ends_at = COALESCE(#{fields.endsAt}, ends_at)
            WHERE id = #{id}""")
    void edit(long id, AdFields fields);

    @Delete("DELETE FROM ads WHERE id = #{id}")
    boolean delete(long id);

    @Select("SELECT * FROM ads WHERE id > #{after} ORDER BY id LIMIT #{count}")
    List<Ad> list(long after, int count);

    /** If there are too many, those that start last wait for a later load. */
    @Select("SELECT * FROM ads WHERE ends_at IS NULL OR ends_at > #{now} ORDER BY starts_at, id LIMIT 1000")
    List<Ad> notEnded(Instant now);

    /** True for one caller, ever. */
    @Insert("INSERT IGNORE INTO demo_seeds (name) VALUES ('ads')")
    boolean claimDemoSeed();
}
