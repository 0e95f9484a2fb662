package dev.stampede.auth.account;

import dev.stampede.common.api.VisibleText;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import jakarta.validation.groups.Default;

/** A name and a password, as sent to register or to sign in. */
public record Credentials(
        @NotNull @VisibleText(groups = New.class) String username,
        @NotNull @Size(max = Passwords.MAX_LENGTH) String password) {

    /** The rules for a new account. An account that exists can sign in without them. */
    interface New extends Default {}

    @Override
    public String toString() {
        return "Credentials[" + username + "]";
    }
}
