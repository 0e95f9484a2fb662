package dev.stampede.auth.account;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UsernameTest {

    @ParameterizedTest
    @ValueSource(ints = {0xFE0F, 0x3164, 0x115F, 0xFFA0, 0x034F, 0x17B4, 0x180B, 0xE0100, 0x2065, 0x2800})
    void aCharacterThatShowsNothingMakesNoNewName(int character) {
        String blank = Character.toString(character);

        assertThat(Username.of("Admin" + blank).key()).isEqualTo("admin");
        assertThat(Username.of(blank + " admin").key()).isEqualTo("admin");
        assertThat(Username.of("li " + blank + " na").key()).isEqualTo("li na");
    }

    @Test
    void aLookAlikeFromAnotherAlphabetIsRefusedOnlyForANewAccount() {
        String lookAlike = Character.toString(0x0430) + "dmin";

        assertThatThrownBy(() -> Username.ofNewAccount(lookAlike)).hasMessageContaining("Cyrillic");
        assertThat(Username.of(lookAlike).text()).isEqualTo(lookAlike);
        assertThat(Username.ofNewAccount("Иван Ivan 张三abc").key()).isEqualTo("иван ivan 张三abc");
    }
}
