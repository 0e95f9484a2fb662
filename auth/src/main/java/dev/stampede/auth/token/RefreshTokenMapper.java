package dev.stampede.auth.token;

import java.time.Instant;
import java.util.Optional;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

@Mapper
interface RefreshTokenMapper {

    record Row(
            String tokenHash,
            String family,
            long accountId,
            Instant expiresAt,
            @Nullable Instant usedAt) {}

    @Insert("""
            INSERT INTO refresh_tokens (token_hash, family, account_id, expires_at)
            VALUES (#{tokenHash}, #{family}, #{accountId}, #{expiresAt})""")
    void insert(Row row);

    @Select("SELECT * FROM refresh_tokens WHERE token_hash = #{tokenHash}")
    Optional<Row> find(String tokenHash);

    /** Rotation and revocation take turns on an account's row, or a new token could slip past a revocation. */
    @Select("SELECT id FROM accounts WHERE id = #{accountId} FOR UPDATE")
    Optional<Long> lockAccount(long accountId);

    /** False if the token is gone or already used. */
    @Update("UPDATE refresh_tokens SET used_at = #{now} WHERE token_hash = #{tokenHash} AND used_at IS NULL")
    boolean markUsed(String tokenHash, Instant now);

    @Delete("DELETE FROM refresh_tokens WHERE family = #{family}")
    void deleteFamily(String family);

    @Delete("DELETE FROM refresh_tokens WHERE account_id = #{accountId}")
    void deleteAllOf(long accountId);

    @Delete("DELETE FROM refresh_tokens WHERE expires_at < #{now} LIMIT 10000")
    void deleteExpired(Instant now);
}
