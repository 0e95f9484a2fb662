package dev.stampede.cli.bench;

import dev.stampede.cli.targets.ThrowawayShop;
import dev.stampede.cli.terminal.Failure;
import java.io.IOException;
import java.net.URI;

/** The ceiling's server, in a JVM of its own as the gateway is. There its code is optimised, and the generator's is not. */
final class CeilingProcess implements AutoCloseable {
    private final Process process;
    private final int port;

    CeilingProcess(ThrowawayShop throwaway) throws IOException {
        process = throwaway
                .command("ceiling")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        String url = process.inputReader().readLine();
        if (url == null) {
            throw new Failure("./stampede ceiling did not start");
        }
        port = URI.create(url).getPort();
    }

    int port() {
        return port;
    }

    @Override
    public void close() {
        process.destroy();
    }
}
