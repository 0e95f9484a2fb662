package dev.stampede.auth.setup;

import dev.stampede.chassis.StoredMode;
import dev.stampede.common.mode.ShopMode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.env.Environment;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;

/**
 * {@code auth.jar check-mode --mode-file=FILE}, which the launcher and compose run before they start any service. It
 * works out the shop's mode and writes it to the file, as the value for {@code stampede.demo}. It only reads MySQL, so a
 * start that it refuses has changed nothing.
 */
public final class CheckModeCommand {
    public static final String NAME = "check-mode";

    private CheckModeCommand() {}

    /** Returns the exit code. */
    public static int run(String... arguments) throws IOException {
        try {
            check(arguments);
            return 0;
        } catch (IllegalStateException refusal) {
            System.err.println("stampede: " + refusal.getMessage());
        } catch (DataAccessException e) {
            System.err.println("stampede: MySQL cannot be read: " + NestedExceptionUtils.getMostSpecificCause(e));
        }
        return 1;
    }

    static void check(String... arguments) throws IOException {
        try (var context = new SpringApplicationBuilder(DataSourceAutoConfiguration.class)
                .web(WebApplicationType.NONE)
                .properties("logging.level.root=error")
                .run(arguments)) {
            Environment settings = context.getEnvironment();
            Path file = Path.of(settings.getRequiredProperty("mode-file"));
            Optional<ShopMode> before = Files.exists(file)
                    ? Optional.of(ShopMode.of(
                            Boolean.parseBoolean(Files.readString(file).strip())))
                    : Optional.empty();
            boolean ownMySql = !settings.getProperty("stampede.mysql.url", "").isBlank();
            Path ownMySqlMark = file.resolveSibling("..own-mysql");
            JdbcClient jdbc = JdbcClient.create(context.getBean(DataSource.class));
            if (!ownMySql
                    && (Files.exists(ownMySqlMark) || (before.isEmpty() && isReleaseWithNoData(settings, jdbc)))) {
                throw new IllegalStateException("This shop has run before, and its data is not in this MySQL. Set"
                        + " STAMPEDE_MYSQL_URL again, best in .env. \"Servers of your own\" in docs/deploying.md says how to"
                        + " do without it.");
            }
            ShopMode mode = choose(settings, jdbc, before);
            if (ownMySql) {
                Files.writeString(ownMySqlMark, "");
            }
            if (before.isEmpty()) {
                Path draft = Files.writeString(file.resolveSibling("..draft"), Boolean.toString(mode.isDemo()));
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            }
        }
    }

    private static ShopMode choose(Environment settings, JdbcClient jdbc, Optional<ShopMode> before) {
        Optional<ShopMode> asked = ShopMode.askedIn(settings);
        Optional<ShopMode> stored = new StoredMode(jdbc).read();
        ShopHistory history = ShopHistory.read(jdbc);
        ShopMode mode = asked.or(() -> stored)
                .or(() -> before.filter(_ -> history == ShopHistory.NEVER_STARTED))
                .orElseGet(history::modeIfSilent);
        stored.ifPresentOrElse(it -> it.refuseChangeTo(mode), () -> history.require(mode));
        // The keys and Redis are the shop's too, so it keeps its mode when it is pointed at another MySQL.
        before.ifPresent(it -> it.refuseChangeTo(mode));

        if (mode.isDemo()
                && !settings.getProperty("stampede.wechat.merchant-id", "").isEmpty()) {
            throw new IllegalStateException("STAMPEDE_WECHAT_… would take real money into a demo."
                    + " Remove those settings, or start a new shop with STAMPEDE_DEMO=false.");
        }
        var logins = new LoginSettings(
                mode.isDemo(),
                settings.getProperty("stampede.demo-password"),
                settings.getProperty("stampede.admin-password"),
                settings.getProperty("stampede.bind"),
                settings.getProperty("stampede.trusted-proxies"));
        logins.requireAdminPassword(stored.isPresent() && history == ShopHistory.LAST_REAL);
        return mode;
    }

    /**
     * Earlier releases wrote no {@code ..own-mysql} file. If the keys are from such a release and this MySQL is empty,
     * the shop's data must be in another MySQL.
     */
    private static boolean isReleaseWithNoData(Environment settings, JdbcClient jdbc) {
        Path newShopMark = Path.of(settings.getRequiredProperty("stampede.secrets"), "..new-shop");
        return !Files.exists(newShopMark) && ShopHistory.read(jdbc) == ShopHistory.NEVER_STARTED;
    }
}
