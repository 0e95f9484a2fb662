package dev.stampede.cli.fault;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Listens on loopback ports, and passes each connection on to a process on this host. Safe for many threads. */
public final class Relay implements AutoCloseable {
    /** For a Redis port, which all callers share. {@link RedisCallers} then finds out who is calling. */
    static final String ANY_CALLER = "any";

    private static final int BACKLOG = 1000;

    private final List<ServerSocket> listeners = new CopyOnWriteArrayList<>();
    private final Map<Integer, String> targetsByPort = new ConcurrentHashMap<>();
    private final Set<RelayedConnection> connections = ConcurrentHashMap.newKeySet();
    private final List<Fault.BadLink> faults = new CopyOnWriteArrayList<>();

    /** Returns the port that the caller must use instead of the target's own. */
    int listen(String caller, String target, int targetPort) throws IOException {
        var listener = new ServerSocket(0, BACKLOG, InetAddress.ofLiteral("127.0.0.1"));
        listeners.add(listener);
        targetsByPort.put(listener.getLocalPort(), target);
        Thread.startVirtualThread(() -> acceptAll(listener, caller, target, targetPort));
        return listener.getLocalPort();
    }

    void add(Fault.BadLink fault) {
        faults.add(fault);
        connections.forEach(RelayedConnection::closeIfReset);
    }

    void remove(Fault.BadLink fault) {
        faults.remove(fault);
    }

    @Override
    public void close() throws IOException {
        for (ServerSocket listener : listeners) {
            listener.close();
        }
        faults.clear();
        connections.forEach(RelayedConnection::close);
    }

    private void acceptAll(ServerSocket listener, String caller, String target, int targetPort) {
        while (!listener.isClosed()) {
            try {
                var connection = new RelayedConnection(listener.accept(), caller, target, faults, targetsByPort);
                connections.add(connection);
                Thread.startVirtualThread(() -> {
                    connection.relayTo(targetPort);
                    connections.remove(connection);
                });
            } catch (IOException _) {
                // Either the relay was closed, which ends the loop, or this one connection failed.
            }
        }
    }
}
