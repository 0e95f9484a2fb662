package dev.stampede.cli;

import dev.stampede.cli.bench.BenchCommand;
import dev.stampede.cli.command.StampedeCommand;
import dev.stampede.cli.demo.CrowdCommand;
import dev.stampede.cli.demo.CrowdServerCommand;
import dev.stampede.cli.drill.DrillCommand;
import dev.stampede.cli.fault.SwitchCommand;
import dev.stampede.cli.grade.GradeCommand;
import dev.stampede.cli.load.LoadCommand;
import dev.stampede.cli.targets.Settings;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Terminal;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Exits with 0 if everything checked holds, 1 if something does not, and 2 if the command could not do its job. */
@Command(
        name = "stampede",
        description = "Exercises and checks a running shop.",
        subcommands = {
            LoadCommand.class,
            GradeCommand.class,
            AuditCommand.class,
            CheckMerchantCommand.class,
            DrillCommand.class,
            BenchCommand.class,
            CeilingCommand.class,
            SwitchCommand.class,
            CrowdServerCommand.class,
            CrowdCommand.class
        })
public final class Main implements StampedeCommand.Parent {
    private static final int COULD_NOT_RUN = 2;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    private final Settings settings;
    private final Terminal terminal;

    private Main(Settings settings, Terminal terminal) {
        this.settings = settings;
        this.terminal = terminal;
    }

    public static void main(String[] args) {
        System.exit(run(new Settings(System.getenv()), Terminal.system(), args));
    }

    static int run(Settings settings, Terminal terminal, String... args) {
        return new CommandLine(new Main(settings, terminal))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOut(terminal.out())
                .setErr(terminal.err())
                .setExecutionExceptionHandler((error, command, _) -> {
                    String cause = error instanceof Failure ? error.getMessage() : error.toString();
                    terminal.note("stampede " + command.getCommandName() + ": " + cause);
                    return COULD_NOT_RUN;
                })
                .execute(args);
    }

    @Override
    public Settings settings() {
        return settings;
    }

    @Override
    public Terminal terminal() {
        return terminal;
    }
}
