package dev.stampede.sandbox.callback;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.time.Instant;
import java.util.List;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

@Mapper
interface CallbackMapper extends BaseMapper<Callback> {

    @Select("SELECT DISTINCT notify_url FROM callbacks WHERE due_at <= #{now}")
    List<String> receiversDue(Instant now);

    @Select(
            "SELECT * FROM callbacks WHERE due_at <= #{now} AND notify_url = #{notifyUrl} ORDER BY due_at LIMIT #{count}")
    List<Callback> due(String notifyUrl, Instant now, int count);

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
