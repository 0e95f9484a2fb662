package dev.stampede.auth.account;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.security.crypto.argon2.Argon2PasswordEncoder;

class Argon2Test {

    /** What the hashes of earlier releases were made with. */
    private final Argon2PasswordEncoder spring = new Argon2PasswordEncoder(16, 32, 1, 19 * 1024, 2);

    private final Argon2 argon2 = new Argon2();

    @Test
    void itAgreesWithSpringBothWaysAlsoOnMemoryThatItHasUsed() {
        for (String password : List.of("correct horse", "秒杀 é 🐎", "x".repeat(Passwords.MAX_LENGTH))) {
            String stored = spring.encode(password);

            assertThat(argon2.matches(password, stored)).isTrue();
            assertThat(argon2.matches(password + "!", stored)).isFalse();
            assertThat(spring.matches(password, argon2.encode(password))).isTrue();
            assertThat(argon2.encode(password)).hasSameSizeAs(stored).isNotEqualTo(stored);
        }
    }
}
