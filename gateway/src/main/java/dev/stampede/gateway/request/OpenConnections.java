package dev.stampede.gateway.request;

import com.google.common.collect.Sets;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import reactor.netty.NettyPipeline;

/**
 * Keeps a listening socket's connections within a bound. Near the bound it closes the idle ones, of which each browser
 * leaves several. At the bound it stops accepting, so a new caller waits in the kernel's queue and is not cut off.
 */
final class OpenConnections extends ChannelInboundHandlerAdapter {

    private final Set<Channel> open = ConcurrentHashMap.newKeySet();
    private final int max;
    private Set<ChannelHandlerContext> idleAtLastLook = Set.of();

    OpenConnections(int max) {
        this.max = max;
    }

    boolean isNearlyFull() {
        return open.size() > max - max / 16;
    }

    @Override
    public void handlerAdded(ChannelHandlerContext listener) {
        var looking = listener.executor().scheduleWithFixedDelay(this::closeIdleIfNearlyFull, 1, 1, TimeUnit.SECONDS);
        listener.channel().closeFuture().addListener(_ -> looking.cancel(false));
    }

    /** What a listening socket reads is a new connection. */
    @Override
    public void channelRead(ChannelHandlerContext listener, Object message) {
        var connection = (Channel) message;
        open.add(connection);
        acceptIfRoom(listener);
        connection.closeFuture().addListener(_ -> {
            open.remove(connection);
            if (listener.channel().isActive()) {
                listener.executor().execute(() -> acceptIfRoom(listener));
            }
        });
        listener.fireChannelRead(connection);
    }

    /** Only on the listener's own thread. From another, Netty's "stop reading" could overtake a later "read again". */
    private void acceptIfRoom(ChannelHandlerContext listener) {
        listener.channel().config().setAutoRead(open.size() < max);
    }

    /** Reactor Netty gives a connection a new timeout handler each time that it begins to wait for a request. */
    private void closeIdleIfNearlyFull() {
        Set<ChannelHandlerContext> idle = isNearlyFull()
                ? open.stream()
                        .map(connection -> connection.pipeline().context(NettyPipeline.IdleTimeoutHandler))
                        .filter(Objects::nonNull)
                        .collect(Collectors.toSet())
                : Set.of();
        Sets.intersection(idle, idleAtLastLook).forEach(OpenConnections::closeIfStillIdle);
        idleAtLastLook = idle;
    }

    private static void closeIfStillIdle(ChannelHandlerContext timeout) {
        timeout.executor().execute(() -> {
            if (!timeout.isRemoved()) {
                var _ = timeout.channel().close();
            }
        });
    }
}
