package dev.stampede.common.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.net.HostAndPort;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/**
 * {@code scheme://[user:password@]host[:port][,host...][/path][?query]}. {@link java.net.URI} cannot read several hosts.
 * Parts that are missing are empty.
 */
record ServerUrl(String scheme, String username, String password, List<HostAndPort> hosts, String path, String query) {
    private static final Pattern FORM =
            Pattern.compile("([\\w:-]+)://(?:([^:@]*):(.*)@)?([^/?#@\\s]+)/?([^?#]*)(?:\\?(.*))?");

    /** An error names the setting and not its value, which may hold a password. */
    static ServerUrl parse(String setting, String text, String example) {
        Matcher parts = FORM.matcher(text.strip());
        try {
            if (parts.matches()) {
                return new ServerUrl(
                        parts.group(1).toLowerCase(Locale.ROOT),
                        decoded(parts.group(2)),
                        decoded(parts.group(3)),
                        Splitter.on(',')
                                .splitToStream(parts.group(4))
                                .map(HostAndPort::fromString)
                                .toList(),
                        parts.group(5),
                        requireNonNullElse(parts.group(6), ""));
            }
        } catch (IllegalArgumentException malformed) {
            // The same answer follows.
        }
        throw new IllegalArgumentException(setting + " must look like " + example + ".");
    }

    /** Each as host:port. */
    List<String> addresses(int defaultPort) {
        return hosts.stream()
                .map(host -> host.withDefaultPort(defaultPort).toString())
                .toList();
    }

    private static String decoded(@Nullable String part) {
        return part == null ? "" : StringUtils.uriDecode(part, UTF_8);
    }

    @Override
    public String toString() {
        return scheme + "://" + hosts;
    }
}
