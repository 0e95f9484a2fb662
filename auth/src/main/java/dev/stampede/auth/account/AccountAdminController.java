package dev.stampede.auth.account;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.stampede.chassis.Page;
import dev.stampede.chassis.Paging;
import dev.stampede.contracts.auth.BlockList;
import dev.stampede.contracts.error.ErrorCode;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Admin")
class AccountAdminController {

    /** An account from the first release shows 1970 as {@code createdAt}. */
    record AccountSummary(
            String id, String username, List<String> roles, Instant createdAt, boolean blocked, boolean builtIn) {
        static AccountSummary of(Account account) {
            return new AccountSummary(
                    account.id().toString(),
                    account.username(),
                    account.roles(),
                    account.createdAt(),
                    account.blocked(),
                    account.builtIn());
        }
    }

    /** A block waits this long before it replies, so that every gateway and seckill instance has read the list. */
    private static final Duration TIME_TO_SPREAD = BlockList.READ_EVERY.plusMillis(300);

    private final Accounts accounts;
    private final AccountMapper rows;
    private final TransactionTemplate transaction;

    AccountAdminController(Accounts accounts, AccountMapper rows, TransactionTemplate transaction) {
        this.accounts = accounts;
        this.rows = rows;
        this.transaction = transaction;
    }

    @Operation(
            summary = "Accounts, or those whose name contains q",
            description = "blocked=true lists only the blocked ones.")
    @GetMapping("/api/admin/accounts")
    Page<AccountSummary> listAccounts(
            @RequestParam(defaultValue = "") String q,
            @RequestParam(defaultValue = "false") boolean blocked,
            @Valid @ParameterObject Paging paging) {
        List<Account> found = rows.search(Username.keyOf(q), blocked, paging.afterNumber(), paging.size() + 1);
        return Page.of(found, paging.size(), Account::id).map(AccountSummary::of);
    }

    @Operation(
            summary = "Block an account",
            description =
                    "It can no longer sign in, buy or change anything. Its places in lines end. Its orders stay, and are marked buyerBlocked. 409 is_admin.")
    @PostMapping("/api/admin/accounts/{id}/block")
    AccountSummary blockAccount(@PathVariable String id) {
        Account account = accounts.require(id);
        if (account.admin()) {
            throw ErrorCode.IS_ADMIN.exception();
        }
        if (!account.blocked() && rows.countBlocked() >= BlockList.MAX_SIZE) {
            throw ErrorCode.TOO_MANY_BLOCKED.exception(BlockList.MAX_SIZE);
        }
        return setBlocked(account, true);
    }

    @Operation(summary = "Unblock an account")
    @PostMapping("/api/admin/accounts/{id}/unblock")
    AccountSummary unblockAccount(@PathVariable String id) {
        return setBlocked(accounts.require(id), false);
    }

    private AccountSummary setBlocked(Account account, boolean blocked) {
        if (account.blocked() == blocked) {
            return AccountSummary.of(account);
        }
        transaction.executeWithoutResult(_ -> {
            rows.setBlocked(account.id(), blocked);
            rows.raiseBlockListVersion();
        });
        Uninterruptibles.sleepUninterruptibly(TIME_TO_SPREAD);
        return AccountSummary.of(accounts.require(account.id().toString()));
    }
}
