package dev.stampede.auth.account;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.ibatis.annotations.Delete;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;
import org.jspecify.annotations.Nullable;

@Mapper
public interface AccountMapper extends BaseMapper<Account> {

    /** An older account comes first, so that its owner still gets in with the name that they have always typed. */
    default Optional<Account> named(String typed) {
        return Stream.of(Username.firstReleaseKeyOf(typed), Username.keyOf(typed))
                .distinct()
                .map(key -> selectOne(new QueryWrapper<Account>().eq("username_key", key)))
                .filter(Objects::nonNull)
                .findFirst();
    }

    @Select("SELECT COUNT(*) > 0 FROM older_names WHERE username_key = #{key}")
    boolean hasOlderLookAlike(String key);

    @Select("SELECT * FROM accounts WHERE id = #{id} FOR UPDATE")
    Optional<Account> lock(long id);

    @Select("SELECT * FROM accounts WHERE email = #{email}")
    Optional<Account> withEmail(String email);

    /** An address that waits for its link goes too, because whoever knew the old password may have asked for it. */
    @Update(
            "UPDATE accounts SET password_hash = #{passwordHash}, generation = generation + 1, pending_email = NULL WHERE id = #{id}")
    void changePassword(long id, String passwordHash);

    @Update("UPDATE accounts SET email = #{email}, pending_email = #{pendingEmail} WHERE id = #{id}")
    void setEmail(long id, @Nullable String email, @Nullable String pendingEmail);

    @Update("UPDATE accounts SET language = #{language}, time_zone = #{timeZone} WHERE id = #{id}")
    void setLanguage(long id, String language, String timeZone);

    @Insert("INSERT IGNORE INTO erasures VALUES (#{id}, #{createdAt})")
    void recordErasure(Account account);

    @Delete("DELETE FROM older_names WHERE username_key = #{key}")
    void deleteOlderName(String key);

    /** One statement for the whole batch. MySQL fills in {@code created_at}. */
    @Insert("""
            <script>INSERT INTO accounts (username, username_key, admin, built_in) VALUES
            <foreach collection="names" item="name" separator=",">(#{name}, #{name}, FALSE, FALSE)</foreach></script>""")
    void createWithoutPassword(@Param("names") List<String> names);

    default List<Account> withoutPassword(String prefix) {
        return selectList(
                new QueryWrapper<Account>().likeRight("username_key", prefix).isNull("password_hash"));
    }

    /** Uses LOCATE and not LIKE, so that % and _ in the text are not wildcards. */
    default List<Account> search(String partOfKey, boolean onlyBlocked, long after, int count) {
        return selectList(new QueryWrapper<Account>()
                .gt("id", after)
                .eq(onlyBlocked, "blocked", true)
                .apply(!partOfKey.isEmpty(), "LOCATE({0}, username_key) > 0", partOfKey)
                .orderByAsc("id")
                .last("LIMIT " + count));
    }

    @Update("UPDATE accounts SET blocked = #{blocked} WHERE id = #{id}")
    void setBlocked(long id, boolean blocked);

    @Select("SELECT id FROM accounts WHERE blocked = TRUE")
    Set<Long> blockedIds();

    @Select("SELECT COUNT(*) FROM accounts WHERE blocked = TRUE")
    int countBlocked();

    @Select("SELECT version FROM block_list")
    long blockListVersion();

    @Update("UPDATE block_list SET version = version + 1")
    void raiseBlockListVersion();
}
