package dev.stampede.cli.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.codec.http.DefaultHttpHeaders;
import io.netty.handler.codec.http.HttpMethod;
import java.net.URI;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** Writes one HTTP/1.1 request. */
public final class RequestBytes {

    /** A body that is sent as it is. */
    public record Text(String contentType, String content) {}

    private RequestBytes() {}

    /** Any other body is sent as JSON, or as CSV if it is a string. */
    public static byte[] of(
            URI url, HttpMethod method, String path, Map<String, String> headers, @Nullable Object body) {
        Text text = switch (body) {
            case null -> new Text("", "");
            case Text given -> given;
            case String csv -> new Text("text/csv", csv);
            default -> new Text("application/json", JsonMapper.shared().writeValueAsString(body));
        };
        // These headers refuse a value with a line break in it.
        var all = new DefaultHttpHeaders();
        all.add("Host", url.getRawAuthority())
                .addInt("Content-Length", text.content().getBytes(UTF_8).length);
        if (body != null) {
            all.add("Content-Type", text.contentType());
        }
        headers.forEach(all::set);
        var request = new StringBuilder(method.name() + " " + path + " HTTP/1.1\r\n");
        all.forEach(header -> request.append(header.getKey() + ": " + header.getValue() + "\r\n"));
        return request.append("\r\n").append(text.content()).toString().getBytes(UTF_8);
    }
}
