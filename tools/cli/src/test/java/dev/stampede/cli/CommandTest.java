package dev.stampede.cli;

import dev.stampede.cli.targets.Settings;
import dev.stampede.cli.terminal.Terminal;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs commands as a user types them, against a shop of the test's own. */
@Timeout(60)
abstract class CommandTest {
    record Result(int exit, String out, String err) {
        JsonNode json() {
            return JsonMapper.shared().readTree(out);
        }
    }

    @AutoClose
    final FakeShop shop = new FakeShop();

    final Map<String, String> environment = new HashMap<>();

    @TempDir
    Path home;

    @BeforeEach
    void pointAtTheShop() {
        environment.put("STAMPEDE_URL", shop.url());
        environment.put("STAMPEDE_HOME", home.toString());
    }

    Result run(String commandLine) {
        var out = new StringWriter();
        var err = new StringWriter();
        var terminal = new Terminal(new PrintWriter(out), new PrintWriter(err), false);
        int exit = Main.run(new Settings(environment), terminal, commandLine.split(" "));
        return new Result(exit, out.toString(), err.toString());
    }
}
