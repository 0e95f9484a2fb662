package dev.stampede.auth.account;

import dev.stampede.contracts.auth.EndedLogins;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.jspecify.annotations.Nullable;

/** The table {@code ended_logins}. Raise the version of the block list with each change, so that the gateways read it. */
@Mapper
public interface EndedLoginMapper {

    record Row(long accountId, long generation, @Nullable String keptLogin) {}

    @Insert("REPLACE INTO ended_logins VALUES (#{accountId}, #{ended.generation}, #{ended.keptLogin}, #{neededUntil})")
    void save(long accountId, EndedLogins ended, Instant neededUntil);

    @Select("SELECT generation, kept_login FROM ended_logins WHERE account_id = #{accountId}")
    Optional<EndedLogins> of(long accountId);

    /** The limit bounds the gateways' list. Past it, the oldest tokens work until they expire. */
    @Select(
            "SELECT account_id, generation, kept_login FROM ended_logins WHERE needed_until > NOW(3) ORDER BY needed_until DESC LIMIT 50000")
    List<Row> needed();

    @Delete("DELETE FROM ended_logins WHERE needed_until < NOW(3) LIMIT 10000")
    void deleteUnneeded();
}
