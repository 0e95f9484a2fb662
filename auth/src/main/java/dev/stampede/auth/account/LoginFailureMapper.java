package dev.stampede.auth.account;

import java.util.Optional;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

@Mapper
interface LoginFailureMapper {
    @Select(
            "SELECT TIMESTAMPDIFF(SECOND, NOW(3), forgiven_at) FROM login_failures WHERE name_hash = SHA2(#{name}, 256)")
    Optional<Integer> secondsUntilForgiven(String name);

    @Insert("""
            INSERT INTO login_failures (name_hash, forgiven_at) VALUES (SHA2(#{name}, 256), NOW(3) + INTERVAL #{seconds} SECOND)
            ON DUPLICATE KEY UPDATE forgiven_at = GREATEST(forgiven_at, NOW(3)) + INTERVAL #{seconds} SECOND""")
    void add(String name, int seconds);

    @Delete("DELETE FROM login_failures WHERE forgiven_at < NOW(3)")
    void deleteForgiven();
}
