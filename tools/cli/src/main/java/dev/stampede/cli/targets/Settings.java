package dev.stampede.cli.targets;

import dev.stampede.cli.terminal.Failure;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the environment says about the shop. An empty variable counts as unset. */
public record Settings(Map<String, String> environment) {
    public static final String DEMO_PASSWORD = "stampede-demo";

    /** The gateway's address, without a trailing slash. A {@code --url} flag overrides the environment. */
    public URI url(@Nullable String flag) {
        String url = Optional.ofNullable(flag)
                .or(() -> variable("STAMPEDE_URL"))
                .orElse("http://127.0.0.1:" + variable("STAMPEDE_PORT").orElse("8080"));
        try {
            URI uri = new URI(url.replaceFirst("/$", "")).parseServerAuthority();
            if (url.matches("https?://[^/?#@]+/?") && uri.getPort() <= 65535) {
                return uri;
            }
            throw new URISyntaxException(url, "Expected a scheme, a host and a port");
        } catch (URISyntaxException e) {
            throw new Failure("the address must look like http://127.0.0.1:8080, not '" + url + "'");
        }
    }

    public String adminPassword() {
        return variable("STAMPEDE_ADMIN_PASSWORD")
                .or(() -> variable("STAMPEDE_DEMO_PASSWORD"))
                .orElse(DEMO_PASSWORD);
    }

    /** For the commands that start shops of their own. */
    public Path launcher() {
        return Path.of(variable("STAMPEDE_LAUNCHER")
                .orElseThrow(() -> new Failure("this starts a shop of its own, so run it through ./stampede")));
    }

    public Path home() {
        return Path.of(variable("STAMPEDE_HOME").orElse(".stampede"));
    }

    public Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
    }
}
