package dev.stampede.cli.soak.fault;

import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.throwaway.ThrowawayShop;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;

/** Kills and freezes a shop's processes by name. */
record ProcessFaults(ThrowawayShop shop) {
    ActiveFault kill(String name) throws IOException {
        String pid = pidOf(name);
        shop.hold(name);
        shop.kill(pid);
        return new ActiveFault(name + " is killed", () -> shop.release(name));
    }

    ActiveFault freeze(String name) throws IOException {
        String pid = pidOf(name);
        shop.freeze(pid);
        return new ActiveFault(name + " is frozen", () -> shop.resume(pid));
    }

    /** From supervisor's log, because {@code ./stampede status} takes seconds on a busy machine. */
    private String pidOf(String name) throws IOException {
        long supervisor = Long.parseLong(
                Files.readString(shop.home().resolve("run/supervisor.pid")).strip());
        List<String> pids = findInSupervisorLog("spawned: '" + name + "' with pid (\\d+)");
        // The id of a process that has ended may belong to a stranger by now, so its parent is checked.
        boolean running = !pids.isEmpty()
                && ProcessHandle.of(Long.parseLong(pids.getLast()))
                        .flatMap(ProcessHandle::parent)
                        .filter(parent -> parent.pid() == supervisor)
                        .isPresent();
        Failure.when(!running, name + " is not running");
        return pids.getLast();
    }

    private List<String> findInSupervisorLog(String pattern) throws IOException {
        return Pattern.compile(pattern)
                .matcher(Files.readString(shop.home().resolve("logs/supervisor.log")))
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
