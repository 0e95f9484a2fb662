package dev.stampede.catalog.cache;

import java.util.List;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

@Mapper
interface EvictionMapper {

    record Eviction(long id, String cacheName, long entryId) {

        CacheKey key() {
            return new CacheKey(cacheName, entryId);
        }
    }

    @Insert("INSERT INTO evictions (cache_name, entry_id) VALUES (#{cache}, #{id})")
    void add(String cache, long id);

    @Select("SELECT * FROM evictions ORDER BY id LIMIT #{count}")
    List<Eviction> oldest(int count);

    /** By id and not by range, because a lower id may have been committed since these were read. */
    @Delete("""
            <script>DELETE FROM evictions WHERE id IN
            <foreach collection="list" item="row" open="(" separator="," close=")">#{row.id}</foreach></script>""")
    void remove(List<Eviction> list);
}
