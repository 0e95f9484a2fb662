package dev.stampede.catalog.cache;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;

@Mapper
interface EvictionMapper extends BaseMapper<EvictionMapper.Eviction> {

    /** A row of {@code evictions}. */
    @TableName("evictions")
    record Eviction(@TableId(type = IdType.INPUT) Long id, String cacheName, long entryId) {}

    /** Takes a list of {@link CacheKey}. */
    @Insert("""
            INSERT INTO evictions (cache_name, entry_id)
            SELECT * FROM JSON_TABLE(#{keysJson}, '$[*]' COLUMNS (name VARCHAR(32) PATH '$.cache', entry BIGINT PATH '$.id')) batch""")
    void add(String keysJson);
}
