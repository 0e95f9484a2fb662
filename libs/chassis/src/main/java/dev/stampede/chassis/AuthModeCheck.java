package dev.stampede.chassis;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.stampede.common.calls.ServiceClients;
import dev.stampede.common.mode.ShopMode;
import dev.stampede.contracts.auth.ModeApi;
import dev.stampede.contracts.error.ProblemException;
import java.time.Duration;
import java.time.Instant;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Only auth's accounts show what an older shop has been. So the other services wait for auth, and must agree with it. */
final class AuthModeCheck implements OlderDataCheck {
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);

    private final ModeApi auth;

    AuthModeCheck(ServiceClients clients) {
        auth = clients.create(ModeApi.class, Duration.ofSeconds(10));
    }

    @Override
    public void require(ShopMode asked, JdbcClient jdbc) {
        modeOfAuth().refuseChangeTo(asked);
    }

    private ShopMode modeOfAuth() {
        Instant deadline = Instant.now().plus(LONGEST_WAIT);
        while (true) {
            try {
                return ShopMode.of(auth.isDemo());
            } catch (ProblemException notAnswering) {
                if (Instant.now().isAfter(deadline)) {
                    throw new IllegalStateException(
                            "Start auth first. This data does not say yet whether it is a demo's, and only auth can tell.",
                            notAnswering);
                }
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(500));
            }
        }
    }
}
