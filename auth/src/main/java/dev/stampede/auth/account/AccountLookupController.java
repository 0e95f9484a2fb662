package dev.stampede.auth.account;

import dev.stampede.contracts.auth.AccountName;
import dev.stampede.contracts.auth.AccountsApi;
import dev.stampede.contracts.auth.BlockList;
import dev.stampede.contracts.auth.EndedLogins;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RestController;

@RestController
class AccountLookupController implements AccountsApi {

    private final AccountMapper rows;
    private final EndedLoginMapper endedLogins;

    AccountLookupController(AccountMapper rows, EndedLoginMapper endedLogins) {
        this.endedLogins = endedLogins;
        this.rows = rows;
    }

    /** The version is read first. If the list is newer than that, the caller only reads it once more. */
    @Override
    public @Nullable BlockList blockList(long knownVersion) {
        long version = rows.blockListVersion();
        if (version == knownVersion) {
            return null;
        }
        var accountIds = new HashSet<>(rows.blockedIds());
        var ended = new HashMap<Long, EndedLogins>();
        for (EndedLoginMapper.Row row : endedLogins.needed()) {
            ended.put(row.accountId(), new EndedLogins(row.generation(), row.keptLogin()));
            if (row.generation() == EndedLogins.ERASED) {
                accountIds.add(row.accountId()); // So that it loses its places in line.
            }
        }
        return new BlockList(version, accountIds, ended);
    }

    @Override
    public List<AccountName> byIds(List<Long> ids) {
        return ids.isEmpty()
                ? List.of()
                : rows.selectByIds(ids).stream()
                        .map(AccountLookupController::nameOf)
                        .toList();
    }

    @Override
    public List<AccountName> byNames(List<String> names) {
        return names.stream()
                .flatMap(name -> rows.named(name).stream())
                .map(AccountLookupController::nameOf)
                .toList();
    }

    @Override
    public List<Long> idsWithNamePart(int count, String part) {
        String key = Username.keyOf(part);
        return key.isEmpty()
                ? List.of()
                : rows.search(key, false, 0, count).stream().map(Account::id).toList();
    }

    private static AccountName nameOf(Account account) {
        return new AccountName(account.id(), account.username(), account.blocked());
    }
}
