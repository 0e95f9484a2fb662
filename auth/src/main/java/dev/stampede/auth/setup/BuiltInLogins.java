package dev.stampede.auth.setup;

import dev.stampede.auth.account.Account;
import dev.stampede.auth.account.Accounts;
import dev.stampede.auth.account.Credentials;
import dev.stampede.auth.token.RefreshTokens;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.stereotype.Component;

/** Makes the built-in logins match the settings, before the first request can take one of their names. */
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
        settings.logins().forEach((name, password) -> createOrUpdate(new Credentials(name, password)));
        if (!settings.demo()) {
            LoginSettings.DEMO_BUYERS.forEach(
                    name -> accounts.named(name).filter(Account::builtIn).ifPresent(accounts::delete));
        }
    }

    /** A name that a person registered outside demo mode stays theirs. */
    private void createOrUpdate(Credentials login) {
        Account existing = accounts.named(login.username()).orElse(null);
        if (existing == null) {
            accounts.createBuiltIn(login, login.username().equals(LoginSettings.ADMIN));
        } else if (existing.builtIn() && accounts.signIn(login).isEmpty()) {
            accounts.changePassword(existing, login.password());
            refreshTokens.revokeAllOf(existing.id());
        }
    }
}
