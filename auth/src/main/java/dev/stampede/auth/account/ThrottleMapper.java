package dev.stampede.auth.account;

import java.util.Optional;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

/** The table {@code throttles}. A key is stored as a hash, because it may have a name or an address in it. */
@Mapper
interface ThrottleMapper {

    @Select("SELECT TIMESTAMPDIFF(SECOND, NOW(3), forgiven_at) FROM throttles WHERE key_hash = SHA2(#{key}, 256)")
    Optional<Integer> secondsUntilForgiven(String key);

    @Insert("""
            INSERT INTO throttles (key_hash, forgiven_at) VALUES (SHA2(#{key}, 256), NOW(3) + INTERVAL #{seconds} SECOND)
            ON DUPLICATE KEY UPDATE forgiven_at = GREATEST(forgiven_at, NOW(3)) + INTERVAL #{seconds} SECOND""")
    void add(String key, int seconds);

    @Delete("DELETE FROM throttles WHERE forgiven_at < NOW(3)")
    void deleteForgiven();
}
