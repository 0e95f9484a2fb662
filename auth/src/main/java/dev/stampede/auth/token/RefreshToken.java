package dev.stampede.auth.token;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.annotation.TableId;
import com.baomidou.mybatisplus.annotation.TableName;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A row of {@code refresh_tokens}. All tokens that descend from one login share a family. */
@TableName("refresh_tokens")
record RefreshToken(
        @TableId(type = IdType.INPUT) String tokenHash,
        String family,
        long accountId,
        Instant expiresAt,
        @Nullable Instant usedAt) {}
