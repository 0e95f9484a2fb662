package dev.stampede.auth.account;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import dev.stampede.common.auth.AccessTokens;
import dev.stampede.contracts.error.ErrorCode;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A row of {@code accounts}. A test buyer has no password. MySQL generates the id when 0 is inserted. */
@TableName("accounts")
public record Account(
        @TableId(type = IdType.INPUT) Long id,
        String username,
        String usernameKey,
        @Nullable String passwordHash,
        boolean admin,
        boolean builtIn,
        Instant createdAt,
        boolean blocked,
        @Nullable String email,
        @Nullable String pendingEmail,
        String language,
        String timeZone,
        int generation) {

    public List<String> roles() {
        return admin ? List.of(AccessTokens.BUYER_ROLE, AccessTokens.ADMIN_ROLE) : List.of(AccessTokens.BUYER_ROLE);
    }

    /** Ends the request as a 409 if the shop's settings give its password. */
    public Account requireNotBuiltIn() {
        if (builtIn) {
            throw ErrorCode.PASSWORD_IS_A_SETTING.exception();
        }
        return this;
    }

    /** Ends the request as a 403 if it is blocked. */
    public Account requireNotBlocked() {
        if (blocked) {
            throw ErrorCode.BLOCKED.exception();
        }
        return this;
    }
}
