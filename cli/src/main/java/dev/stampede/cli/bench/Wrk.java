package dev.stampede.cli.bench;

import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Programs;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** One run of wrk with {@code infra/load/wrk.lua}, which explains the settings in {@code environment}. */
record Wrk(Path script, Path tokens, int connections, Map<String, String> environment) {
    record Result(double perSecond, double p99Millis, Map<Integer, Long> statuses, long socketErrors) {
        long count(int status) {
            return statuses.getOrDefault(status, 0L);
        }

        double perSecond(int status) {
            return perSecond
                    * count(status)
                    / statuses.values().stream().mapToLong(Long::longValue).sum();
        }

        Result expecting(Integer... allowed) {
            if (socketErrors > 0 || statuses.isEmpty() || !List.of(allowed).containsAll(statuses.keySet())) {
                throw new Failure("expected only %s, but got %s and %d socket errors"
                        .formatted(List.of(allowed), statuses, socketErrors));
            }
            return this;
        }
    }

    Wrk openLoop(double rate, int mostConnections) {
        return new Wrk(script, tokens, mostConnections, Map.of("RATE", Long.toString(Math.round(rate))));
    }

    Wrk withConnections(int count) {
        return new Wrk(script, tokens, count, environment);
    }

    Wrk withNewTokens(int firstMix) {
        return new Wrk(script, tokens, connections, Map.of("NEW_TOKENS", Integer.toString(firstMix)));
    }

    Result run(int port, int seconds, List<String> saleIds) {
        var command = new ProcessBuilder(
                "wrk",
                "-t1",
                "-c" + connections,
                "-d" + seconds,
                "--timeout",
                "30",
                "-s",
                script.toString(),
                "http://127.0.0.1:" + port,
                "--",
                tokens.toString());
        command.command().addAll(saleIds);
        command.environment().putAll(environment);
        return JsonMapper.shared()
                .readValue(Programs.output(command).lines().toList().getLast(), Result.class);
    }
}
