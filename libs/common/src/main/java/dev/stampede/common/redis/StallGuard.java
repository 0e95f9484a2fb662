package dev.stampede.common.redis;

import io.lettuce.core.resource.NettyCustomizer;
import io.netty.channel.Channel;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Closes a connection on which Redis has fallen silent. A frozen or unplugged master does not close its
 * connections, and Lettuce looks for the new master only when it connects again.
 */
final class StallGuard extends ChannelDuplexHandler {
    private final long timeoutNanos;
    private @Nullable Future<?> alarm;

    private StallGuard(Duration timeout) {
        timeoutNanos = timeout.toNanos();
    }

    static NettyCustomizer after(Duration timeout) {
        return new NettyCustomizer() {
            @Override
            public void afterChannelInitialized(Channel channel) {
                channel.pipeline().addFirst(new StallGuard(timeout));
            }
        };
    }

    @Override
    public void write(ChannelHandlerContext context, Object command, ChannelPromise promise) throws Exception {
        if (alarm == null) {
            alarm = context.executor().schedule(() -> hangUp(context), timeoutNanos, TimeUnit.NANOSECONDS);
        }
        super.write(context, command, promise);
    }

    private static void hangUp(ChannelHandlerContext context) {
        var _ = context.close();
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object reply) throws Exception {
        if (alarm != null) {
            alarm.cancel(false);
            alarm = null;
        }
        super.channelRead(context, reply);
    }
}
