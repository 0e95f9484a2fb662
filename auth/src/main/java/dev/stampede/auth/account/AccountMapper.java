package dev.stampede.auth.account;

import com.baomidou.mybatisplus.core.conditions.query.QueryWrapper;
import com.baomidou.mybatisplus.core.conditions.update.UpdateWrapper;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;

@Mapper
interface AccountMapper extends BaseMapper<Account> {

    default Optional<Account> named(String key) {
        return Optional.ofNullable(selectOne(new QueryWrapper<Account>().eq("username_key", key)));
    }

    default void changePassword(long id, String passwordHash) {
        update(new UpdateWrapper<Account>().set("password_hash", passwordHash).eq("id", id));
    }

    /** One statement for the whole batch. MySQL fills in {@code created_at}. */
    @Insert("""
            <script>INSERT INTO accounts (username, username_key, admin, built_in) VALUES
            <foreach collection="names" item="name" separator=",">(#{name}, #{name}, FALSE, FALSE)</foreach></script>""")
    void createWithoutPassword(@Param("names") List<String> names);

    default List<Account> withoutPassword(String prefix) {
        return selectList(
                new QueryWrapper<Account>().likeRight("username_key", prefix).isNull("password_hash"));
    }
}
