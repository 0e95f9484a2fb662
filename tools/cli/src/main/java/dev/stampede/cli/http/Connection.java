package dev.stampede.cli.http;

import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One keep-alive connection, with at most one request under way. After a failure, the next request connects again.
 * Only the thread of its {@link Connections} may use it.
 */
public final class Connection {
    private final Bootstrap bootstrap;
    private @Nullable Channel channel;
    private @Nullable Consumer<Reply> onReply;
    private long sentAt;
    private long requestsSent;

    Connection(Bootstrap bootstrap) {
        this.bootstrap = bootstrap;
    }

    /** Sends a whole HTTP/1.1 request. {@code onReply} is called exactly once, also if the connection breaks. */
    public void send(byte[] request, Consumer<Reply> onReply) {
        this.onReply = onReply;
        sentAt = System.nanoTime();
        requestsSent++;
        if (channel != null) {
            write(channel, request);
            return;
        }
        ChannelFuture connecting = connect();
        connecting.addListener(_ -> {
            if (connecting.isSuccess()) {
                write(connecting.channel(), request);
            }
        });
    }

    /** Runs {@code task} once {@link System#nanoTime} has reached {@code time}. */
    public void runAt(long time, Runnable task) {
        long wait = time - System.nanoTime();
        if (wait <= 0) {
            task.run();
        } else {
            var _ = bootstrap.config().group().schedule(task, wait, TimeUnit.NANOSECONDS);
        }
    }

    ChannelFuture connect() {
        ChannelFuture connecting = bootstrap.connect();
        Channel opened = connecting.channel();
        channel = opened;
        connecting.addListener(_ -> {
            if (connecting.isSuccess()) {
                new ReplyReader((reply, keepAlive) -> receive(opened, reply, keepAlive)).addTo(opened.pipeline());
                opened.pipeline().addLast(new FailureHandler());
            } else {
                // As a task of its own: a failure may come at once, and the caller may answer it with a new request.
                bootstrap.config().group().execute(() -> fail(opened, connecting.cause()));
            }
        });
        return connecting;
    }

    void failIfSilentFor(Duration timeout) {
        if (channel != null && onReply != null && System.nanoTime() - sentAt > timeout.toNanos()) {
            fail(channel, new IOException("no reply within " + timeout.toSeconds() + " s"));
        }
    }

    public long requestsSent() {
        return requestsSent;
    }

    private static void write(Channel open, byte[] request) {
        var _ = open.writeAndFlush(Unpooled.wrappedBuffer(request), open.voidPromise());
    }

    private void fail(Channel broken, Throwable cause) {
        receive(broken, Reply.of(cause), false);
    }

    private void receive(Channel source, Reply reply, boolean keepAlive) {
        // A channel that was already replaced has nothing to do with the request under way.
        if (!source.equals(channel)) {
            return;
        }
        if (!keepAlive) {
            channel = null;
            var _ = source.close();
        }
        Consumer<Reply> waiting = onReply;
        onReply = null;
        if (waiting != null) {
            waiting.accept(reply);
        }
    }

    private final class FailureHandler extends ChannelInboundHandlerAdapter {
        @Override
        public void channelInactive(ChannelHandlerContext context) {
            fail(context.channel(), new IOException("the connection was closed before the reply"));
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            fail(context.channel(), cause);
        }
    }
}
