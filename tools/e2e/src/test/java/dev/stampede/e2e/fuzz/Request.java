package dev.stampede.e2e.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A request that is written straight to a socket, because an HTTP client refuses to send odd ones. A char is one byte. */
record Request(String method, List<String> segments, String query, Map<String, String> headers, String body) {

    /** A JSON object. Each value is already JSON. */
    static String json(Map<String, String> fields) {
        return new TreeMap<>(fields)
                .entrySet().stream()
                        .map(field -> "\"" + field.getKey() + "\":" + field.getValue())
                        .collect(joining(",", "{", "}"));
    }

    Request withMethod(String other) {
        return new Request(other, segments, query, headers, body);
    }

    Request withSegment(int index, String segment) {
        var changed = new ArrayList<>(segments);
        changed.set(index, segment);
        return new Request(method, changed, query, headers, body);
    }

    Request withQuery(String other) {
        return new Request(method, segments, other, headers, body);
    }

    /** A null value removes the header. */
    Request withHeader(String name, String value) {
        var changed = new TreeMap<>(headers);
        changed.compute(name, (_, _) -> value);
        return new Request(method, segments, query, changed, body);
    }

    Request withBody(String other) {
        return new Request(method, segments, query, headers, other);
    }

    Response sendTo(int port) {
        var text = new StringBuilder(line() + " HTTP/1.1\r\n");
        headers.forEach((name, value) -> text.append(name + ": " + value + "\r\n"));
        text.append("Content-Length: " + body.length() + "\r\n\r\n" + body);
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(60_000);
            socket.getOutputStream().write(text.toString().getBytes(ISO_8859_1));
            return Response.read(new BufferedInputStream(socket.getInputStream()), method);
        } catch (IOException e) {
            throw new UncheckedIOException("No answer to " + this, e);
        }
    }

    private String line() {
        return method + " " + String.join("/", segments) + (query.isEmpty() ? "" : "?" + query);
    }

    @Override
    public String toString() {
        var shown = new TreeMap<>(headers);
        shown.replaceAll((_, value) -> shorten(value, 40));
        return shorten(line(), 150) + " " + shown + " " + shorten(body, 250);
    }

    /** Also makes every character printable. */
    static String shorten(String text, int length) {
        return text.chars()
                .limit(length)
                .mapToObj(c -> c >= ' ' && c <= '~' ? Character.toString(c) : "\\x%02x".formatted(c))
                .collect(joining("", "", text.length() > length ? "..." : ""));
    }
}
