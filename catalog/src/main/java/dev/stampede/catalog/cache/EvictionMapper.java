package dev.stampede.catalog.cache;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import org.apache.ibatis.annotations.Mapper;

@Mapper
interface EvictionMapper extends BaseMapper<EvictionMapper.Eviction> {

    /** A row of {@code evictions}. MySQL generates the id when 0 is inserted. */
    @TableName("evictions")
    record Eviction(@TableId(type = IdType.INPUT) Long id, String cacheName, long entryId) {}
}
