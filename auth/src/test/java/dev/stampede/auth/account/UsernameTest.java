package dev.stampede.auth.account;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.testkit.TestMySql;
import dev.stampede.testkit.Workspace;
import java.nio.file.Path;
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
    void theMigrationFoldsAnOlderKeyAsANewOneIsFolded() {
        String older = "amy  ❤" + Character.toString(0xFE0F) + " " + Character.toString(0x1160);
        String migration = Workspace.read(Path.of("src/main/resources/db/migration/V5__older_names.sql"));
        String select = migration
                .substring(migration.indexOf("SELECT folded"))
                .replace("FROM accounts", "FROM (SELECT ? COLLATE utf8mb4_0900_bin AS username_key) accounts");

        assertThat(TestMySql.SHARED.query("auth", select, older)).containsExactly(Username.keyOf(older));
    }
}
