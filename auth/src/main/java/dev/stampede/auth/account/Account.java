package dev.stampede.auth.account;

import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import dev.stampede.common.auth.AccessTokens;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A row of {@code accounts}. A test buyer has no password. */
@TableName("accounts")
public record Account(
        @TableId Long id, String username, @Nullable String passwordHash, boolean admin, boolean builtIn) {

    public List<String> roles() {
        return admin ? List.of(AccessTokens.BUYER_ROLE, AccessTokens.ADMIN_ROLE) : List.of(AccessTokens.BUYER_ROLE);
    }
}
