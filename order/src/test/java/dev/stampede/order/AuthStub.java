package dev.stampede.order;

import dev.stampede.common.api.Ids;
import dev.stampede.common.api.Json;
import dev.stampede.contracts.auth.AccountName;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import okhttp3.Request;

/** Stands in for auth's names. The account 7 is called "=buyer 7", which a spreadsheet would take for a formula. */
public final class AuthStub extends Stub {

    /** The ids of the accounts that are blocked. */
    public static final Set<Long> BLOCKED = ConcurrentHashMap.newKeySet();

    /** The ids of the accounts that any search for a part of a name finds. */
    public volatile List<Long> namesMatching = List.of();

    private static final String PREFIX = "=buyer ";

    public static String nameOf(long id) {
        return PREFIX + id;
    }

    @Override
    Reply answer(Request request) {
        if (request.path().endsWith("order-notices")) {
            return Reply.NO_CONTENT;
        }
        if (request.path().endsWith("by-name-part")) {
            return Reply.ok(namesMatching);
        }
        return Reply.ok(Json.readList(request.body(), String.class).stream()
                .map(asked -> asked.replace(PREFIX, ""))
                .filter(Ids::isNumber)
                .map(id -> new AccountName(Long.parseLong(id), PREFIX + id, BLOCKED.contains(Long.valueOf(id))))
                .toList());
    }
}
