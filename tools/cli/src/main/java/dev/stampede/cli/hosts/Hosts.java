package dev.stampede.cli.hosts;

import dev.stampede.cli.terminal.Programs;

/** The hosts that {@code ./stampede hosts} has made for this process. Each has three Redis nodes; two have the services. */
public final class Hosts {
    public static final int COUNT = 3;

    private Hosts() {}

    public static boolean areSetUp() {
        return System.getenv("HOSTS_NETWORK") != null;
    }

    /** Its processes go on running, and no packet reaches or leaves them. */
    public static void cutOff(int host) {
        setLink(host, "down");
    }

    public static void reconnect(int host) {
        setLink(host, "up");
    }

    private static void setLink(int host, String state) {
        Programs.output(new ProcessBuilder("ip", "-netns", "host" + host, "link", "set", "tun" + host, state));
    }
}
