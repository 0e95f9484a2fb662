package dev.stampede.auth.setup;

import com.google.common.base.Preconditions;
import dev.stampede.auth.account.Account;
import dev.stampede.auth.account.Accounts;
import dev.stampede.auth.account.Credentials;
import dev.stampede.auth.token.RefreshTokens;
import java.util.Optional;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.stereotype.Component;

/** Brings the built-in logins in line with the settings, before the first request can take one of their names. */
@Component
@DependsOnDatabaseInitialization
class BuiltInLogins implements InitializingBean {

    private final LoginSettings settings;
    private final Accounts accounts;
    private final RefreshTokens refreshTokens;

    BuiltInLogins(LoginSettings settings, Accounts accounts, RefreshTokens refreshTokens) {
        this.settings = settings;
        this.accounts = accounts;
        this.refreshTokens = refreshTokens;
    }

    @Override
    public void afterPropertiesSet() {
        if (!settings.demo()) {
            LoginSettings.DEMO_BUYERS.forEach(this::refuseIfLeftFromDemo);
        }
        settings.logins().forEach((name, password) -> provide(new Credentials(name, password)));
    }

    private void provide(Credentials login) {
        Optional<Account> existing = accounts.named(login.username());
        if (existing.isEmpty()) {
            // Should another instance get there first, it has the same settings.
            var _ = accounts.register(login, login.username().equals(LoginSettings.ADMIN));
        } else if (accounts.signIn(login).isEmpty()) {
            accounts.changePassword(existing.get(), login.password());
            refreshTokens.endAllOf(existing.get().id());
        }
    }

    private void refuseIfLeftFromDemo(String name) {
        Preconditions.checkState(
                accounts.signIn(new Credentials(name, LoginSettings.PUBLISHED_PASSWORD))
                        .isEmpty(),
                "The login %s still has the demo password. Leave demo mode on fresh data: wipe the shop first.",
                name);
    }
}
