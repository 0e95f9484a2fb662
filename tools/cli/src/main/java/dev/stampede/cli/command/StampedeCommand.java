package dev.stampede.cli.command;

import static java.util.Objects.requireNonNull;

import dev.stampede.cli.targets.Settings;
import dev.stampede.cli.targets.Shop;
import dev.stampede.cli.terminal.Terminal;
import java.net.URI;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;

/** What every command has: the environment and the terminal. Its result is the exit code. */
public abstract class StampedeCommand implements Callable<Integer> {
    /** The main command, which has what all of its subcommands share. */
    public interface Parent {
        Settings settings();

        Terminal terminal();
    }

    @ParentCommand
    private @Nullable Parent main;

    protected Settings settings() {
        return requireNonNull(main).settings();
    }

    protected Terminal terminal() {
        return requireNonNull(main).terminal();
    }

    /** A command for a shop that is running. */
    public abstract static class OnShop extends StampedeCommand {
        @Option(
                names = "--url",
                paramLabel = "URL",
                description = "The gateway. Default: STAMPEDE_URL, else 127.0.0.1 on STAMPEDE_PORT or 8080.")
        private @Nullable String url;

        protected URI url() {
            return settings().url(url);
        }

        protected Shop signIn() {
            return new Shop(url(), settings().adminPassword(), terminal());
        }
    }
}
