package dev.stampede.order.admin;

import static java.util.stream.Collectors.toMap;

import dev.stampede.common.calls.ServiceClients;
import dev.stampede.contracts.auth.AccountName;
import dev.stampede.contracts.auth.AccountsApi;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.order.orders.Order;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Asks auth for buyers' names, and whether they are blocked. */
@Component
class Buyers {

    private static final int MAX_MATCHES = 5000;
    private static final int MAX_NAME_LENGTH = 100;

    private final AccountsApi auth;

    Buyers(ServiceClients clients) {
        auth = clients.create(AccountsApi.class);
    }

    /** By id. An account that no longer exists is left out. */
    Map<Long, AccountName> of(List<Order> orders) {
        List<Long> ids = orders.stream().map(Order::buyerId).distinct().toList();
        return ids.isEmpty() ? Map.of() : auth.byIds(ids).stream().collect(toMap(AccountName::id, account -> account));
    }

    List<Long> idsWithNamePart(String part) {
        if (part.length() > MAX_NAME_LENGTH) {
            throw ErrorCode.TOO_LONG.exception("name", MAX_NAME_LENGTH);
        }
        List<Long> ids = auth.idsWithNamePart(MAX_MATCHES + 1, part);
        if (ids.size() > MAX_MATCHES) {
            throw ErrorCode.TOO_MANY_NAMES_MATCH.exception(MAX_MATCHES);
        }
        return ids;
    }

    Optional<Long> idOf(String name) {
        return auth.byNames(List.of(name)).stream().map(AccountName::id).findFirst();
    }
}
