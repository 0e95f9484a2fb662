package dev.stampede.cli.soak.fault;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stampede.cli.throwaway.ThrowawayShop;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;

/** Asks a shop's Redis nodes directly, past the relay. Unlike redis-cli, it gives up on a node that is frozen. */
final class RedisNodes {
    private static final int TIMEOUT_MILLIS = 1000;

    private final Topology topology;
    private final int firstPort;
    private final String password;

    RedisNodes(ThrowawayShop shop, Topology topology) throws IOException {
        this.topology = topology;
        this.firstPort = shop.url().getPort();
        this.password =
                Files.readString(shop.home().resolve("secrets/redis/password")).strip();
    }

    List<String> names() {
        return topology.redisNodes();
    }

    /** Whether each master has both its replicas, so that the promises allow the loss of a node. */
    boolean areComplete() {
        if (topology == Topology.SINGLE) {
            return !field("redis", "role").isEmpty();
        }
        return names().stream().filter(node -> replicasOf(node) == 2).count() == topology.masters()
                && names().stream()
                                .filter(node ->
                                        field(node, "master_link_status").equals("up"))
                                .count()
                        == 2L * topology.masters();
    }

    List<String> withRole(String role) {
        return names().stream().filter(node -> field(node, "role").equals(role)).toList();
    }

    /** How many replicas are in step with this node. */
    int replicasOf(String node) {
        String count = field(node, "min_slaves_good_slaves");
        return count.isEmpty() ? 0 : Integer.parseInt(count);
    }

    /** A field of {@code INFO}, or "" if the node does not answer. */
    String field(String node, String name) {
        return Pattern.compile("(?m)^" + name + ":(.*)")
                .matcher(send(node, "INFO replication memory"))
                .results()
                .map(match -> match.group(1))
                .findFirst()
                .orElse("");
    }

    /** False if the node does not answer. */
    boolean setMaxMemory(String node, String bytes) {
        return send(node, "CONFIG SET maxmemory " + bytes).equals("+OK\r\n".repeat(3));
    }

    /** The raw replies to AUTH, the command and QUIT. */
    private String send(String node, String command) {
        try (var socket = new Socket(InetAddress.ofLiteral("127.0.0.1"), ShopLinks.portOf(node, firstPort))) {
            socket.setSoTimeout(TIMEOUT_MILLIS);
            socket.getOutputStream().write(("AUTH " + password + "\r\n" + command + "\r\nQUIT\r\n").getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        } catch (IOException downOrFrozen) {
            return "";
        }
    }
}
