package dev.stampede.auth.token;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.time.Instant;
import java.util.Optional;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

@Mapper
interface RefreshTokenMapper extends BaseMapper<RefreshToken> {

    /** Rotation and revocation both lock the account's row, or a revocation could miss a token that is being issued. */
    @Select("SELECT id FROM accounts WHERE id = #{accountId} FOR UPDATE")
    Optional<Long> lockAccount(long accountId);

    /** False if the token is gone or already used. */
    @Update("UPDATE refresh_tokens SET used_at = #{now} WHERE token_hash = #{tokenHash} AND used_at IS NULL")
    boolean markUsed(String tokenHash, Instant now);

    default void deleteFamily(String family) {
        delete(new QueryWrapper<RefreshToken>().eq("family", family));
    }

    default void deleteAllOf(long accountId) {
        delete(new QueryWrapper<RefreshToken>().eq("account_id", accountId));
    }

    @Delete("DELETE FROM refresh_tokens WHERE expires_at < #{now} LIMIT 10000")
    void deleteExpired(Instant now);
}
