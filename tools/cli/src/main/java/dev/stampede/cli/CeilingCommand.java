package dev.stampede.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stampede.cli.command.StampedeCommand;
import dev.stampede.cli.terminal.Failure;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import reactor.netty.ChannelBindException;
import reactor.netty.DisposableServer;
import reactor.netty.http.server.HttpServer;

@Command(
        name = "ceiling",
        description = "Serves one constant reply from bare Reactor Netty on 127.0.0.1, until stopped.")
final class CeilingCommand extends StampedeCommand {
    private static final byte[] SOLD_OUT = """
            {"title":"Conflict","status":409,"code":"sold_out","detail":"This sale has no units left."}""".getBytes(UTF_8);

    @Option(names = "--port", paramLabel = "N", description = "Default: any free port.")
    int port;

    @Override
    public Integer call() {
        Failure.unlessBetween("--port", port, 0, 65535);
        DisposableServer server = listen(port);
        terminal().print("http://127.0.0.1:" + server.port());
        terminal().note("Every request to that address is answered 'sold out'. Ctrl-C stops it.");
        server.onDispose().block();
        return 0;
    }

    static DisposableServer listen(int port) {
        try {
            return HttpServer.create()
                    .host("127.0.0.1")
                    .port(port)
                    .handle((_, response) -> response.status(HttpResponseStatus.CONFLICT)
                            .header(HttpHeaderNames.CONTENT_TYPE, "application/problem+json")
                            .sendObject(Unpooled.wrappedBuffer(SOLD_OUT)))
                    .bindNow();
        } catch (ChannelBindException e) {
            throw new Failure("port " + port + " is taken or not allowed. Leave out --port to get a free one.");
        }
    }
}
