package dev.stampede.auth.account;

import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

@Mapper
interface AccountMapper extends BaseMapper<Account> {

    @Insert("""
            INSERT INTO accounts (username, username_key, password_hash, admin, built_in)
            VALUES (#{name.text}, #{name.key}, #{passwordHash}, #{admin}, #{builtIn})""")
    void create(Username name, String passwordHash, boolean admin, boolean builtIn);

    @Select("SELECT * FROM accounts WHERE username_key = #{key}")
    Optional<Account> named(String key);

    @Update("UPDATE accounts SET password_hash = #{passwordHash} WHERE id = #{id}")
    void changePassword(long id, String passwordHash);

    @Insert("""
            <script>INSERT INTO accounts (username, username_key, admin, built_in) VALUES
            <foreach collection="names" item="name" separator=",">(#{name}, #{name}, FALSE, FALSE)</foreach></script>""")
    void createWithoutPassword(@Param("names") List<String> names);

    @Select("SELECT * FROM accounts WHERE username_key LIKE CONCAT(#{prefix}, '%') AND password_hash IS NULL")
    List<Account> withoutPassword(String prefix);
}
