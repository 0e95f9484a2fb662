package dev.stampede.cli.fault;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stampede.cli.targets.ThrowawayShop;
import dev.stampede.cli.targets.Topology;
import dev.stampede.cli.terminal.Failure;
import dev.stampede.cli.terminal.Waiting;
import java.io.IOException;
import java.net.Socket;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Asks a shop's Redis nodes directly, past the relay. Unlike redis-cli, it gives up on a node that is frozen. */
record RedisNodes(ThrowawayShop shop, Topology topology) {
    private static final int TIMEOUT_MILLIS = 1000;

    List<String> names() {
        return topology.redisNodes();
    }

    /** Returns when each master has both its replicas, so that the promises allow the loss of a node. */
    void awaitReplicas() {
        Predicate<String> isInStep = node ->
                replicasOf(node) == 2 || field(node, "master_link_status").equals("up");
        Waiting.until(
                "every Redis master to have its replicas",
                () -> topology == Topology.SINGLE || names().stream().allMatch(isInStep));
    }

    List<String> withRole(String role) {
        return names().stream().filter(node -> field(node, "role").equals(role)).toList();
    }

    String masterOf(String key) {
        awaitReplicas();
        Optional<String> master =
                withRole("master").stream().filter(node -> has(node, key)).findFirst();
        return master.orElseThrow(() -> new Failure("no Redis master has " + key));
    }

    boolean has(String node, String key) {
        return send(node, "EXISTS " + key).contains("\n:1\r");
    }

    /** How many replicas are in step with this node. */
    int replicasOf(String node) {
        String count = field(node, "min_slaves_good_slaves");
        return count.isEmpty() ? 0 : Integer.parseInt(count);
    }

    /** A field of {@code INFO}, or "" if the node does not answer. */
    String field(String node, String name) {
        Matcher line = Pattern.compile("(?m)^" + name + ":(.*)").matcher(send(node, "INFO replication memory"));
        return line.find() ? line.group(1) : "";
    }

    /** Returns how many nodes took the setting. */
    long setOnAll(String setting, String value) {
        String command = "CONFIG SET " + setting + " " + value;
        return names().stream()
                .filter(node -> send(node, command).equals("+OK\r\n".repeat(3)))
                .count();
    }

    /** The raw replies to AUTH, the command and QUIT. */
    private String send(String node, String command) {
        String password = shop.findIn("secrets/redis/password", "(\\S+)").getFirst();
        try (var socket = new Socket(Hosts.addressOf(node), ShopLinks.portOf(node, shop.port()))) {
            socket.setSoTimeout(TIMEOUT_MILLIS);
            socket.getOutputStream().write(("AUTH " + password + "\r\n" + command + "\r\nQUIT\r\n").getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        } catch (IOException downOrFrozen) {
            return "";
        }
    }
}
