package dev.stampede.cli.report;

import dev.stampede.cli.terminal.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One run as {@code load --json} prints it. It stays JSON, because a run of an earlier release has fewer fields. */
public record Run(String name, JsonNode json) {
    private static final int MAX_MEGABYTES = 10;

    public static Run of(String name, Object report) {
        return new Run(name, JsonMapper.shared().valueToTree(report));
    }

    public static Run read(Path file) {
        Failure.when(!Files.isRegularFile(file), "--compare names no file: " + file);
        String notARun = "--compare needs the output of load --json, and " + file + " is not that";
        try {
            Failure.when(Files.size(file) > MAX_MEGABYTES << 20, notARun + ": it is over " + MAX_MEGABYTES + " MB");
            JsonNode json = JsonMapper.shared().readTree(Files.readAllBytes(file));
            Failure.when(!json.at("/accepted/perSecond").isNumber(), notARun + ": it has no accepted rate");
            return new Run(file.getFileName().toString(), json);
        } catch (JacksonException e) {
            throw new Failure(notARun + ": " + e.getOriginalMessage());
        } catch (IOException e) {
            throw new Failure("could not read " + file + ": " + e);
        }
    }

    /** The elements of a list such as {@code timeline}, or none if this run lacks it. */
    List<JsonNode> list(String field) {
        return json.path(field).valueStream().toList();
    }
}
