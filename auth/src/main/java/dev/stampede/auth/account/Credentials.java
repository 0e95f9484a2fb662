package dev.stampede.auth.account;

import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;

/** A name and a password, as sent to register or to sign in. */
public record Credentials(
        @NotNull String username,
        @NotNull @Size(max = Passwords.MAX_LENGTH) String password) {

    @Override
    public String toString() {
        return "Credentials[" + username + "]";
    }
}
