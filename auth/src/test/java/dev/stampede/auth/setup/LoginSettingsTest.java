package dev.stampede.auth.setup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;

class LoginSettingsTest {

    @Test
    void theDemoHasThreeLoginsWithThePublishedPassword() {
        assertThat(new LoginSettings(true, "", "", "127.0.0.1").logins())
                .isEqualTo(Map.of("admin", "stampede-demo", "alice", "stampede-demo", "bob", "stampede-demo"));
    }

    @Test
    void aDemoThatOtherHostsCanReachNeedsItsOwnPassword() {
        assertThatThrownBy(() -> new LoginSettings(true, null, null, "0.0.0.0").logins())
                .hasMessageContaining("STAMPEDE_DEMO_PASSWORD");
        assertThatThrownBy(() -> new LoginSettings(true, "my own words", "stampede-demo", "0.0.0.0").logins())
                .hasMessageContaining("STAMPEDE_ADMIN_PASSWORD");
        assertThat(new LoginSettings(true, "my own words", null, "0.0.0.0").logins())
                .containsEntry("admin", "my own words");
    }

    @Test
    void outsideTheDemoThereIsOnlyTheAdminAndNeverWithThePublishedPassword() {
        assertThatThrownBy(() -> new LoginSettings(false, null, null, null).logins())
                .hasMessageContaining("STAMPEDE_ADMIN_PASSWORD");
        assertThatThrownBy(() -> new LoginSettings(false, null, "stampede-demo", null).logins())
                .hasMessageContaining("STAMPEDE_ADMIN_PASSWORD");
        assertThat(new LoginSettings(false, null, "my own words", null).logins())
                .isEqualTo(Map.of("admin", "my own words"));
    }
}
