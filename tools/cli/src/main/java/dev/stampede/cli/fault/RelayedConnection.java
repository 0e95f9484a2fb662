package dev.stampede.cli.fault;

import dev.stampede.cli.fault.Fault.BadLink;
import dev.stampede.cli.fault.Fault.Effect;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** One connection through the relay. It copies bytes both ways, as far as the faults allow. */
final class RelayedConnection {
    private static final int BUFFER_BYTES = 16 * 1024;
    private static final int CHECK_EVERY_MILLIS = 25;

    /** A replica says who it is in its third message. */
    private static final int READS_TO_RECOGNISE = 5;

    private final Socket callerSocket;
    private final Socket targetSocket = new Socket();
    private final String target;
    private final List<BadLink> faults;
    private final Map<Integer, String> targetsByPort;
    private volatile String caller;

    RelayedConnection(
            Socket callerSocket,
            String caller,
            String target,
            List<BadLink> faults,
            Map<Integer, String> targetsByPort) {
        this.callerSocket = callerSocket;
        this.caller = caller;
        this.target = target;
        this.faults = faults;
        this.targetsByPort = targetsByPort;
    }

    /** Returns when the connection has ended. */
    void relayTo(int port) {
        try {
            closeIfReset();
            targetSocket.connect(new InetSocketAddress(callerSocket.getLocalAddress(), port));
            targetSocket.setTcpNoDelay(true);
            callerSocket.setTcpNoDelay(true);
            Thread replies = Thread.startVirtualThread(() -> copy(targetSocket, callerSocket, true));
            copy(callerSocket, targetSocket, false);
            replies.join();
        } catch (IOException | InterruptedException _) {
            // The target is down. The caller finds that out from the closed connection.
        } finally {
            close();
        }
    }

    void closeIfReset() {
        if (has(Effect.RESET)) {
            close();
        }
    }

    void close() {
        try (callerSocket;
                targetSocket) {
            // Leaving the block closes both sockets.
        } catch (IOException _) {
            // A socket that cannot be closed is already broken.
        }
    }

    private void copy(Socket from, Socket to, boolean isReply) {
        byte[] buffer = new byte[BUFFER_BYTES];
        try {
            for (long reads = 0; ; reads++) {
                int length = from.getInputStream().read(buffer);
                if (!isReply && length > 0 && reads < READS_TO_RECOGNISE && caller.equals(Relay.ANY_CALLER)) {
                    caller = RedisCallers.recognise(Arrays.copyOf(buffer, length), targetsByPort)
                            .orElse(caller);
                }
                applyFaults(isReply);
                if (length < 0) {
                    to.shutdownOutput();
                    return;
                }
                to.getOutputStream().write(buffer, 0, length);
            }
        } catch (IOException | InterruptedException _) {
            close();
        }
    }

    private void applyFaults(boolean isReply) throws InterruptedException {
        for (BadLink fault : faults) {
            if (fault.effect() == Effect.SLOW && fault.covers(caller, target)) {
                Thread.sleep(fault.delayMillis());
            }
        }
        while (has(Effect.CUT) || (isReply && has(Effect.CUT_REPLIES))) {
            Thread.sleep(CHECK_EVERY_MILLIS);
        }
        closeIfReset();
    }

    private boolean has(Effect effect) {
        return faults.stream().anyMatch(fault -> fault.effect() == effect && fault.covers(caller, target));
    }
}
