package dev.stampede.cli.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseDecoder;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns the bytes that arrive on one channel into replies. */
final class ReplyReader {
    interface Listener {
        /** {@code keepAlive} says whether the server takes another request on this channel. */
        void onReply(Reply reply, boolean keepAlive);
    }

    /** The draw of a line of a million buyers is one reply. */
    private static final int MAX_BODY_BYTES = 256 << 20;

    private final Listener listener;
    private final ByteArrayOutputStream body = new ByteArrayOutputStream();
    private int status;
    private @Nullable String retryAfter;
    private boolean keepAlive;

    /** Null before the first reply, and while one is arriving. */
    private @Nullable Reply lastReply;

    ReplyReader(Listener listener) {
        this.listener = listener;
    }

    void addTo(ChannelPipeline pipeline) {
        pipeline.addLast(new Shortcut(), new HttpResponseDecoder(), new Assembler());
    }

    /**
     * Netty's parser is a quarter of what a request costs, so the two answers that a crowd gets, 202 and 409, go around
     * it when they arrive in one piece.
     */
    private final class Shortcut extends ChannelInboundHandlerAdapter {
        @Override
        public void channelRead(ChannelHandlerContext context, Object message) {
            ByteBuf buffer = (ByteBuf) message;
            if (lastReply != null) {
                lastReply = readWhole(ByteBufUtil.getBytes(buffer), lastReply);
            }
            if (lastReply == null) {
                // Netty parses it, and the Assembler sets lastReply once it is whole.
                context.fireChannelRead(buffer);
            } else {
                buffer.release();
                listener.onReply(lastReply, true);
            }
        }

        /** Null unless these bytes are exactly one 202 or 409 that leaves the channel open, as the gateway writes it. */
        private static @Nullable Reply readWhole(byte[] bytes, Reply previous) {
            String text = new String(bytes, ISO_8859_1);
            boolean accepted = text.startsWith("HTTP/1.1 202 ");
            int bodyStart = text.indexOf("\r\n\r\n") + 4;
            if (!(accepted || text.startsWith("HTTP/1.1 409 ")) || bodyStart < 4) {
                return null;
            }
            String head = text.substring(0, bodyStart);
            byte[] body = Arrays.copyOfRange(bytes, bodyStart, bytes.length);
            if (!head.contains("\r\ncontent-length: " + body.length + "\r\n") || head.contains("close")) {
                return null;
            }
            int status = accepted ? 202 : 409;
            // Every "sold out" has the same body, so its JSON is parsed only once.
            return previous.is(status, body) ? previous : Reply.of(status, null, body);
        }
    }

    /** Netty gives a reply in parts: its head, then pieces of its body. */
    private final class Assembler extends SimpleChannelInboundHandler<HttpObject> {
        @Override
        protected void channelRead0(ChannelHandlerContext context, HttpObject part) throws IOException {
            if (part.decoderResult().isFailure()) {
                throw new IOException(
                        "the reply is cut short or is not HTTP",
                        part.decoderResult().cause());
            }
            if (part instanceof HttpResponse head) {
                status = head.status().code();
                retryAfter = head.headers().get(HttpHeaderNames.RETRY_AFTER);
                keepAlive = HttpUtil.isKeepAlive(head);
                body.reset();
            }
            if (part instanceof HttpContent piece) {
                body.writeBytes(ByteBufUtil.getBytes(piece.content()));
                if (body.size() > MAX_BODY_BYTES) {
                    throw new IOException("the reply is larger than " + (MAX_BODY_BYTES >> 20) + " MB");
                }
            }
            if (part instanceof LastHttpContent) {
                lastReply = Reply.of(status, retryAfter, body.toByteArray());
                listener.onReply(lastReply, keepAlive);
            }
        }
    }
}
