package dev.stampede.auth.token;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.time.Instant;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

@Mapper
interface RefreshTokenMapper extends BaseMapper<RefreshToken> {

    /** False if the token is gone or already used. */
    @Update("UPDATE refresh_tokens SET used_at = #{now} WHERE token_hash = #{tokenHash} AND used_at IS NULL")
    boolean markUsed(String tokenHash, Instant now);

    default void deleteFamily(String family) {
        delete(new QueryWrapper<RefreshToken>().eq("family", family));
    }

    default void deleteAllOf(long accountId, @Nullable String keptFamily) {
        delete(new QueryWrapper<RefreshToken>()
                .eq("account_id", accountId)
                .ne(keptFamily != null, "family", keptFamily));
    }

    @Delete("DELETE FROM refresh_tokens WHERE expires_at < #{now} LIMIT 10000")
    void deleteExpired(Instant now);
}
