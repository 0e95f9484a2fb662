package dev.stampede.cli.fault;

import dev.stampede.cli.targets.Topology;
import java.io.IOException;
import java.util.List;
import java.util.StringJoiner;

/** Which part of the shop calls which, and at which port. */
public final class ShopLinks {
    record Link(String caller, String target) {}

    /** In the order of their ports. */
    static final List<String> SERVICES =
            List.of("gateway", "auth", "catalog", "cart", "seckill", "order", "pay-sandbox");

    /** The links that carry a purchase from the buyer to MySQL and back. */
    static final List<Link> PURCHASE_PATH = List.of(
            new Link("gateway", "seckill"),
            new Link("seckill", "redis"),
            new Link("order", "redis"),
            new Link("order", "mysql"),
            new Link("order", "seckill"));

    static final List<Link> OTHERS = List.of(
            new Link("gateway", "auth"),
            new Link("gateway", "catalog"),
            new Link("gateway", "cart"),
            new Link("gateway", "order"),
            new Link("gateway", "pay-sandbox"),
            new Link("gateway", "redis"),
            new Link("auth", "mysql"),
            new Link("catalog", "order"),
            new Link("catalog", "redis"),
            new Link("catalog", "mysql"),
            new Link("cart", "catalog"),
            new Link("cart", "redis"),
            new Link("seckill", "catalog"),
            new Link("seckill", "order"),
            new Link("seckill", "mysql"),
            new Link("order", "cart"),
            new Link("order", "catalog"),
            new Link("order", "pay-sandbox"),
            new Link("pay-sandbox", "gateway"),
            new Link("pay-sandbox", "mysql"));

    private static final int CLUSTER_BUS_OFFSET = 20;

    private ShopLinks() {}

    /** Opens a port of the relay for every link. Returns the value of {@code STAMPEDE_LINKS} for the launcher. */
    public static String listen(Relay relay, Topology topology, int firstPort) throws IOException {
        var links = new StringJoiner(" ");
        for (List<Link> group : List.of(PURCHASE_PATH, OTHERS)) {
            for (Link link : group) {
                if (!link.target().equals("redis")) {
                    int port = relay.listen(link.caller(), link.target(), portOf(link.target(), firstPort));
                    String process = link.target().matches("gateway|mysql") ? link.target() : link.target() + "-1";
                    links.add(link.caller() + ":" + process + "=" + port);
                }
            }
        }
        for (List<String> group : List.of(topology.redisNodes(), topology.sentinels())) {
            for (String node : group) {
                int port = portOf(node, firstPort);
                links.add("any:" + node + "=" + relay.listen(Relay.ANY_CALLER, node, port));
                if (topology == Topology.CLUSTER) {
                    int busPort = relay.listen(Relay.ANY_CALLER, node, port + CLUSTER_BUS_OFFSET);
                    links.add("any:" + node.replace("redis", "bus") + "=" + busPort);
                }
            }
        }
        return links.toString();
    }

    /** The ports are those of {@code docs/running.md}. */
    static int portOf(String name, int firstPort) {
        if (SERVICES.contains(name)) {
            return firstPort + SERVICES.indexOf(name);
        }
        if (name.equals("mysql")) {
            return firstPort + 9;
        }
        int number = name.contains("-") ? Integer.parseInt(name.substring(name.indexOf('-') + 1)) : 1;
        return firstPort + (name.startsWith("redis") ? 49 : 59) + number;
    }
}
