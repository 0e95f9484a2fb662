package dev.stampede.catalog.views;

import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

@Mapper
interface ViewMapper {

    record Total(long id, long views) {}

    @Select("""
            <script>SELECT id, views FROM products WHERE id IN
            <foreach collection="list" item="id" open="(" separator="," close=")">#{id}</foreach></script>""")
    List<Total> saved(List<Long> list);

    /** Totals only rise, so saving one twice, or an older one late, changes nothing. */
    @Update("""
            <script>UPDATE products SET views = GREATEST(views, CASE id
            <foreach collection="list" item="total">WHEN #{total.id} THEN #{total.views} </foreach> END)
            WHERE id IN
            <foreach collection="list" item="total" open="(" separator="," close=")">#{total.id}</foreach></script>""")
    void save(List<Total> list);
}
