package dev.stampede.chassis;

import dev.stampede.common.api.IdempotencyKey;
import dev.stampede.common.api.Json;
import dev.stampede.common.auth.AccessTokens;
import dev.stampede.contracts.error.ErrorCode;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.security.oauth2.jwt.Jwt;

/** Makes a request that creates something safe to repeat. It needs the table {@code creations} in the service's schema. */
public final class Creations {

    /**
     * One request to create something.
     *
     * @param key its idempotency key. Without one, every request creates.
     */
    public record Request(
            String kind, long adminId, @Nullable String key, Object body) {

        public static Request of(String kind, Jwt admin, @Nullable String keyHeader, Object body) {
            return new Request(kind, AccessTokens.accountId(admin), IdempotencyKey.checked(keyHeader), body);
        }

        public static Request withoutKey() {
            return new Request("", 0, null, "");
        }
    }

    private record Earlier(long createdId, boolean sameBody) {}

    private static final String THIS_KEY = " WHERE kind = :kind AND admin_id = :admin AND request_key = :key";

    private final JdbcClient jdbc;

    Creations(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Call it in a transaction. Returns the id that {@code create} gives, or gave to the first request with this key. */
    public long once(Request request, LongSupplier create) {
        if (request.key() == null) {
            return create.getAsLong();
        }
        // A concurrent repeat waits at this insert until the first request has committed.
        String claim = "INSERT IGNORE INTO creations VALUES (:kind, :admin, :key, SHA2(:body, 256), 0)";
        if (sql(claim, request).update() == 1) {
            long id = create.getAsLong();
            sql("UPDATE creations SET created_id = :id" + THIS_KEY, request)
                    .param("id", id)
                    .update();
            return id;
        }
        Earlier earlier = sql(
                        "SELECT created_id, body_hash = SHA2(:body, 256) AS same_body FROM creations" + THIS_KEY,
                        request)
                .query(Earlier.class)
                .single();
        if (!earlier.sameBody()) {
            throw ErrorCode.KEY_REUSED.exception();
        }
        return earlier.createdId();
    }

    private JdbcClient.StatementSpec sql(String statement, Request request) {
        return jdbc.sql(statement)
                .param("kind", request.kind())
                .param("admin", request.adminId())
                .param("key", request.key())
                .param("body", Json.write(request.body()));
    }
}
