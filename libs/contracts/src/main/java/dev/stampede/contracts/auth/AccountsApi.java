package dev.stampede.contracts.auth;

import dev.stampede.contracts.ServedBy;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.PostExchange;

/** What other services ask about accounts. */
@ServedBy("auth")
public interface AccountsApi {

    /** Null if the caller has the latest version already. */
    @GetExchange("/internal/block-list")
    @Nullable
    BlockList blockList(@RequestParam long knownVersion);

    /** An account that does not exist is left out. */
    @PostExchange("/internal/accounts/by-ids")
    List<AccountName> byIds(@RequestBody List<Long> ids);

    /** Up to {@code count} accounts whose name contains that text, as people type it. */
    @GetExchange("/internal/accounts/by-name-part")
    List<Long> idsWithNamePart(@RequestParam int count, @RequestParam String part);

    /** Takes names as people type them. An account that does not exist is left out. */
    @PostExchange("/internal/accounts/by-names")
    List<AccountName> byNames(@RequestBody List<String> names);
}
