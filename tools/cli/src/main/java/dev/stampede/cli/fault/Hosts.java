package dev.stampede.cli.fault;

import dev.stampede.cli.terminal.Programs;
import org.jspecify.annotations.Nullable;

/** The hosts that {@code ./stampede hosts} has made for this process. Each has three Redis nodes; two have the services. */
public final class Hosts {
    static final int COUNT = 3;
    private static final @Nullable String NETWORK = System.getenv("HOSTS_NETWORK");

    private Hosts() {}

    public static boolean areSetUp() {
        return NETWORK != null;
    }

    static int hostOf(String redisNode) {
        return (Integer.parseInt(redisNode.replace("redis-", "")) - 1) % COUNT + 1;
    }

    static String addressOf(String redisNode) {
        return areSetUp() ? NETWORK + "." + hostOf(redisNode) : "127.0.0.1";
    }

    /** While a host's link is down its processes go on running, and no packet reaches or leaves them. */
    static void setLink(int host, String upOrDown) {
        Programs.output(new ProcessBuilder("ip", "-netns", "host" + host, "link", "set", "tun" + host, upOrDown));
    }
}
