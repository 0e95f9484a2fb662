package dev.stampede.cli.fault;

import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The network of {@code ./stampede hosts}. It delays packets itself, because not every kernel has netem. */
@Command(
        name = "switch",
        hidden = true,
        description = "Carries packets between the interfaces tun1 to tun4, each after a delay.")
public final class SwitchCommand implements Callable<Integer> {
    @SuppressWarnings("ArrayRecordComponent") // Nobody compares or changes it.
    private record Packet(byte[] bytes, long dueNanos) {}

    private static final int HOSTS = 4;

    /** In an IPv4 header, the last byte of the destination's address. */
    private static final int DESTINATION = 19;

    @Option(names = "--delay-micros", required = true)
    long delayMicros;

    /** Every packet has the same delay, so they are due in their order. A full queue drops packets, as a switch does. */
    private final BlockingQueue<Packet> underWay = new ArrayBlockingQueue<>(10_000);

    @Override
    public Integer call() throws InterruptedException {
        List<Tun> hosts = IntStream.rangeClosed(1, HOSTS)
                .mapToObj(host -> new Tun("tun" + host))
                .toList();
        hosts.forEach(host -> Thread.ofPlatform().daemon().start(() -> receiveFrom(host)));
        while (true) {
            Packet packet = underWay.take();
            LockSupport.parkNanos(packet.dueNanos() - System.nanoTime());
            int host = packet.bytes()[DESTINATION];
            if (host >= 1 && host <= HOSTS) {
                hosts.get(host - 1).write(packet.bytes());
            }
        }
    }

    private void receiveFrom(Tun host) {
        while (true) {
            byte[] packet = host.read();
            if (packet[0] >> 4 == 4) {
                var _ = underWay.offer(new Packet(packet, System.nanoTime() + 1000 * delayMicros));
            }
        }
    }
}
