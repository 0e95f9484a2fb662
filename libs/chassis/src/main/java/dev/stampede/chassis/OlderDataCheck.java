package dev.stampede.chassis;

import dev.stampede.common.mode.ShopMode;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Judges, once, a schema from a release that stored no mode. */
public interface OlderDataCheck {

    /** Stops the start unless the data may take this mode. */
    void require(ShopMode asked, JdbcClient jdbc);
}
