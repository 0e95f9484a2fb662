package dev.stampede.catalog.views;

import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Update;

@Mapper
interface ViewMapper extends BaseMapper<ViewMapper.Total> {

    /** The view count in a row of {@code products}. */
    @TableName("products")
    record Total(@TableId Long id, long views) {}

    /** Totals only rise, so saving one twice, or an older one late, changes nothing. */
    @Update("""
            <script>UPDATE products SET views = GREATEST(views, CASE id
            <foreach collection="list" item="total">WHEN #{total.id} THEN #{total.views} </foreach> END)
            WHERE id IN
            <foreach collection="list" item="total" open="(" separator="," close=")">#{total.id}</foreach></script>""")
    void save(List<Total> list);
}
