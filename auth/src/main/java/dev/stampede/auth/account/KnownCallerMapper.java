package dev.stampede.auth.account;

import java.util.Optional;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;

/** The table {@code known_callers}. */
@Mapper
interface KnownCallerMapper {

    String OF_NAME = " name_hash = SHA2(#{name}, 256) ";

    /** Empty if that caller has never signed in with that name. */
    @Select("SELECT TIMESTAMPDIFF(DAY, seen_at, NOW(3)) FROM known_callers WHERE" + OF_NAME
            + "AND caller_hash = SHA2(CONCAT(#{name}, #{caller}), 256)")
    Optional<Integer> daysSinceSeen(String name, String caller);

    @Insert("""
            INSERT INTO known_callers VALUES (SHA2(#{name}, 256), SHA2(CONCAT(#{name}, #{caller}), 256), NOW(3))
            ON DUPLICATE KEY UPDATE seen_at = NOW(3)""")
    void see(String name, String caller);

    @Delete("DELETE FROM known_callers WHERE" + OF_NAME
            + "AND seen_at < (SELECT seen_at FROM (SELECT seen_at FROM known_callers WHERE" + OF_NAME
            + "ORDER BY seen_at DESC LIMIT #{count}, 1) oldest_kept)")
    void keepNewest(String name, int count);

    @Delete("DELETE FROM known_callers WHERE" + OF_NAME)
    void forget(String name);
}
