package dev.stampede.auth.setup;

import dev.stampede.auth.account.Account;
import dev.stampede.auth.account.Accounts;
import dev.stampede.auth.account.Credentials;
import dev.stampede.auth.token.RefreshTokens;
import java.util.List;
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
        settings.requireAdminPassword(!settings.demo() && adminHasOwnPassword());
        settings.logins().forEach((name, password) -> createOrUpdate(new Credentials(name, password)));
        if (!settings.demo()) {
            // An older release may have started this shop as a demo. Its buyers are deleted last, once the admin's
            // password is safe.
            demoBuyers().forEach(accounts::delete);
        }
    }

    /** Where the demo's buyers are left, the admin's password is the demo's too. */
    private boolean adminHasOwnPassword() {
        var published = new Credentials(LoginSettings.ADMIN, LoginSettings.PUBLISHED_PASSWORD);
        return accounts.named(LoginSettings.ADMIN).isPresent()
                && demoBuyers().isEmpty()
                && accounts.signIn(published).isEmpty();
    }

    private List<Account> demoBuyers() {
        return LoginSettings.DEMO_BUYERS.stream()
                .flatMap(name -> accounts.named(name).stream())
                .filter(Account::builtIn)
                .toList();
    }

    /** A name that a person registered outside demo mode stays theirs. */
    private void createOrUpdate(Credentials login) {
        Account existing = accounts.named(login.username()).orElse(null);
        if (existing == null) {
            accounts.createBuiltIn(login, login.username().equals(LoginSettings.ADMIN));
        } else if (existing.builtIn() && accounts.signIn(login).isEmpty()) {
            refreshTokens.changePassword(existing.id(), accounts.hashNew("password", login.password()), null);
        }
    }
}
