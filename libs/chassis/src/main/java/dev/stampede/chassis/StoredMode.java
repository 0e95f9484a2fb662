package dev.stampede.chassis;

import dev.stampede.common.mode.ShopMode;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;

/** The shop's mode, as one schema has stored it. It can be read before the migrations have run. */
public final class StoredMode {
    private final JdbcClient jdbc;

    public StoredMode(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    public Optional<ShopMode> read() {
        if (!hasTable("shop_mode")) {
            return Optional.empty();
        }
        return jdbc.sql("SELECT demo FROM shop_mode")
                .query(Boolean.class)
                .optional()
                .map(ShopMode::of);
    }

    /** Of two instances that start together with different modes, the second is refused. */
    void storeOnce(ShopMode mode) {
        jdbc.sql("INSERT IGNORE INTO shop_mode VALUES (1, ?)")
                .param(mode.isDemo())
                .update();
        read().orElseThrow().refuseChangeTo(mode);
    }

    public boolean hasTable(String name) {
        return jdbc.sql(
                                "SELECT COUNT(*) FROM information_schema.tables WHERE table_schema = DATABASE() AND table_name = ?")
                        .param(name)
                        .query(Integer.class)
                        .single()
                > 0;
    }
}
