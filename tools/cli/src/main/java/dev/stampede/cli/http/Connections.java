package dev.stampede.cli.http;

import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.PreferHeapByteBufAllocator;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.HttpResponseDecoder;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/** A number of connections to one server, and the one thread that serves them all. */
public final class Connections implements AutoCloseable {
    /** More at once could overflow the server's queue of new connections. */
    private static final int CONNECTS_AT_ONCE = 100;

    private final EventLoopGroup thread =
            new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory("http", true), NioIoHandler.newFactory());
    private final Bootstrap bootstrap;
    private final List<Connection> all;

    /** A request fails when it has had no reply for {@code timeout}. */
    public Connections(URI url, int count, Duration timeout) {
        bootstrap = bootstrap(url);
        all = Stream.generate(() -> new Connection(bootstrap)).limit(count).toList();
        every(Duration.ofSeconds(1), () -> all.forEach(connection -> connection.failIfSilentFor(timeout)));
    }

    public List<Connection> all() {
        return all;
    }

    /** Otherwise each connects for its first request. Any that fails now tries again then. */
    public void connectAll() {
        for (int from = 0; from < all.size(); from += CONNECTS_AT_ONCE) {
            List<Connection> some = all.subList(from, Math.min(from + CONNECTS_AT_ONCE, all.size()));
            call(() -> some.stream().map(Connection::connect).toList()).forEach(ChannelFuture::awaitUninterruptibly);
        }
    }

    /** Sends a request on one more connection, whose reply goes to {@code reader}. */
    void listen(byte[] request, EventReader reader) {
        ChannelFuture connecting = bootstrap.connect();
        connecting.addListener(_ -> {
            if (connecting.isSuccess()) {
                Channel channel = connecting.channel();
                channel.pipeline().addLast(new HttpResponseDecoder(), reader);
                var _ = channel.writeAndFlush(Unpooled.wrappedBuffer(request), channel.voidPromise());
            } else {
                reader.end(connecting.cause());
            }
        });
    }

    /** Runs {@code task} on the connections' thread. */
    public void execute(Runnable task) {
        thread.execute(task);
    }

    /** Runs {@code task} on the connections' thread, and waits for its result. */
    public <T> T call(Supplier<T> task) {
        return CompletableFuture.supplyAsync(task, thread).join();
    }

    /** Runs {@code task} on the connections' thread, after that time. */
    void after(Duration time, Runnable task) {
        var _ = thread.schedule(task, time.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** Runs {@code task} on the connections' thread, again and again until they are closed. */
    public void every(Duration period, Runnable task) {
        var _ = thread.scheduleWithFixedDelay(task, period.toNanos(), period.toNanos(), TimeUnit.NANOSECONDS);
    }

    @Override
    public void close() {
        thread.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    private Bootstrap bootstrap(URI url) {
        boolean https = url.getScheme().equals("https");
        int defaultPort = https ? 443 : 80;
        int port = url.getPort() < 0 ? defaultPort : url.getPort();
        SslContext tls = https ? tls() : null;
        return new Bootstrap()
                .group(thread)
                .channel(NioSocketChannel.class)
                .remoteAddress(url.getHost(), port)
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, 5000)
                // For messages this small, a pool of buffers costs more than it saves.
                .option(ChannelOption.ALLOCATOR, new PreferHeapByteBufAllocator(UnpooledByteBufAllocator.DEFAULT))
                .handler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {
                        if (tls != null) {
                            channel.pipeline().addLast(tls.newHandler(channel.alloc(), url.getHost(), port));
                        }
                    }
                });
    }

    private static SslContext tls() {
        try {
            return SslContextBuilder.forClient().build();
        } catch (SSLException e) {
            throw new UncheckedIOException(e);
        }
    }
}
