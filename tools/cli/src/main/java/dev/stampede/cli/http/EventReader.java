package dev.stampede.cli.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.LastHttpContent;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns the reply on one channel into server-sent events. */
public final class EventReader extends SimpleChannelInboundHandler<HttpObject> {

    /** Its methods run on the thread of all the connections, so they must not block. */
    public interface Listener {
        void onEvent(String name, String json);

        /** Called once. The reply is a 200 if the stream was served, and otherwise says why it was not. */
        void onEnd(Reply reply);
    }

    private static final Reply SERVED = Reply.of(200, null, new byte[0]);

    private final Consumer<Reply> onReply;
    private final Listener listener;
    private int status;
    private @Nullable String retryAfter;
    private String unfinished = "";
    private boolean hasEnded;

    /** {@code onReply} is called once: when the stream opens, or when it is refused. */
    EventReader(Consumer<Reply> onReply, Listener listener) {
        this.onReply = onReply;
        this.listener = listener;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, HttpObject part) {
        if (part instanceof HttpResponse head && part.decoderResult().isSuccess()) {
            status = head.status().code();
            retryAfter = head.headers().get(HttpHeaderNames.RETRY_AFTER);
            if (status == 200) {
                onReply.accept(SERVED);
            }
        }
        if (part instanceof HttpContent piece) {
            // In this charset one byte is one character, so a piece may end anywhere.
            unfinished += piece.content().toString(ISO_8859_1);
            if (status == 200) {
                deliverWholeEvents();
            }
        }
        if (part instanceof LastHttpContent) {
            var _ = context.close();
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        end(new IOException("the connection was closed before the reply"));
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        end(cause);
        var _ = context.close();
    }

    /** {@code cause} counts only if there was no reply. */
    void end(Throwable cause) {
        if (hasEnded) {
            return;
        }
        hasEnded = true;
        Reply reply = SERVED;
        if (status != 200) {
            reply = status == 0 ? Reply.of(cause) : Reply.of(status, retryAfter, unfinished.getBytes(ISO_8859_1));
            onReply.accept(reply);
        }
        listener.onEnd(reply);
    }

    private void deliverWholeEvents() {
        for (int end = unfinished.indexOf("\n\n"); end >= 0; end = unfinished.indexOf("\n\n")) {
            if (unfinished.startsWith("event:")) {
                int data = unfinished.indexOf("\ndata:");
                listener.onEvent(
                        unfinished.substring("event:".length(), data),
                        unfinished.substring(data + "\ndata:".length(), end));
            }
            unfinished = unfinished.substring(end + 2);
        }
    }
}
