package dev.stampede.cli.fault;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Tells who has opened a connection to Redis, from its first messages. Callers cannot have a port each, because
 * Sentinel and the cluster give all of them the same address for a node.
 */
final class RedisCallers {
    /** Each service signs in under its own name: {@code AUTH name password}. */
    private static final Pattern SIGN_IN = Pattern.compile("AUTH\r\n\\$\\d+\r\n(?!default\r)([a-z-]+)\r\n\\$");

    /** A message between cluster nodes starts with this signature, and has its sender's port at a fixed place. */
    private static final String BUS_SIGNATURE = "RCmb";

    private static final int BUS_PORT_OFFSET = 10;

    private RedisCallers() {}

    /** A service's name, {@code replica}, {@code sentinel}, or a cluster node's name. */
    static Optional<String> recognise(byte[] message, Map<Integer, String> nodesByPort) {
        String text = new String(message, ISO_8859_1);
        if (text.startsWith(BUS_SIGNATURE) && message.length >= BUS_PORT_OFFSET + Short.BYTES) {
            int port = Short.toUnsignedInt(ByteBuffer.wrap(message).getShort(BUS_PORT_OFFSET));
            return Optional.ofNullable(nodesByPort.get(port));
        }
        if (text.contains("\r\nlistening-port\r\n")) {
            return Optional.of("replica");
        }
        if (text.contains("\r\nsentinel-")) {
            return Optional.of("sentinel");
        }
        return SIGN_IN.matcher(text).results().map(match -> match.group(1)).findFirst();
    }
}
