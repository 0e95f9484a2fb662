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
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns the reply on one channel into server-sent events. */
public final class EventReader extends SimpleChannelInboundHandler<HttpObject> {

    /** Its methods run on the thread of all the connections, so they must not block. */
    public interface Listener {
        void onEvent(String name, String json);

        /** Called once. The reply is a 200 if the shop ended the stream, and otherwise says what went wrong. */
        void onEnd(Reply reply);
    }

    private static final Reply SERVED = Reply.of(200, null, new byte[0]);

    /** As long as the page waits for the first event. */
    private static final int PATIENCE_SECONDS = 12;

    private final Consumer<Reply> onReply;
    private final Listener listener;
    private int status;
    private @Nullable String retryAfter;
    private String unfinished = "";
    private boolean isWhole;
    private boolean hasEnded;

    /** {@code onReply} is called when the stream opens or is refused, and once more if it breaks. */
    EventReader(Consumer<Reply> onReply, Listener listener) {
        this.onReply = onReply;
        this.listener = listener;
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        Runnable giveUp = () -> {
            if (status == 0) {
                exceptionCaught(context, new IOException("no reply within " + PATIENCE_SECONDS + " s"));
            }
        };
        var _ = context.executor().schedule(giveUp, PATIENCE_SECONDS, TimeUnit.SECONDS);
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
            isWhole = part.decoderResult().isSuccess();
            var _ = context.close();
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        end(new IOException("the connection was closed before the reply's end"));
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        end(cause);
        var _ = context.close();
    }

    /** {@code cause} counts only if there was no whole reply. */
    void end(Throwable cause) {
        if (hasEnded) {
            return;
        }
        hasEnded = true;
        Reply reply = SERVED;
        if (status != 200 || !isWhole) {
            reply = !isWhole ? Reply.of(cause) : Reply.of(status, retryAfter, unfinished.getBytes(ISO_8859_1));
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
