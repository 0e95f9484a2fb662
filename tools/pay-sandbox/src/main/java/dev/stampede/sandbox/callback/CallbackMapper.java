package dev.stampede.sandbox.callback;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.time.Instant;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

@Mapper
interface CallbackMapper extends BaseMapper<Callback> {

    default List<String> receiversDue(Instant now) {
        return selectObjs(
                new QueryWrapper<Callback>().select("DISTINCT notify_url").le("due_at", now));
    }

    default List<Callback> due(String notifyUrl, Instant now, int count) {
        return selectList(new QueryWrapper<Callback>()
                .le("due_at", now)
                .eq("notify_url", notifyUrl)
                .orderByAsc("due_at")
                .last("LIMIT " + count));
    }

    @Update("""
            UPDATE callbacks SET attempts = attempts + 1, copies = 1, due_at = #{retryAt},
                acknowledged = acknowledged + #{acknowledged}, failed = failed + #{failed}
            WHERE id = #{id}""")
    void recordAttempt(String id, int acknowledged, int failed, @Nullable Instant retryAt);

    @Select("""
            SELECT COALESCE(SUM(acknowledged), 0) AS acknowledged, COALESCE(SUM(failed), 0) AS failed
            FROM callbacks WHERE out_trade_no = #{outTradeNo}""")
    CallbackOutbox.Totals totals(String outTradeNo);
}
