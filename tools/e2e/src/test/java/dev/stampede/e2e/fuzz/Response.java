package dev.stampede.e2e.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.TreeMap;

/** The answer to a {@link Request}. */
record Response(int status, Map<String, String> headers, String body) {

    /** Leaves out the body of an answer to HEAD, which has none, and that of an event stream, which has no end. */
    static Response read(InputStream socket, String method) throws IOException {
        int status = Integer.parseInt(readLine(socket).substring(9, 12));
        var headers = new TreeMap<String, String>(String.CASE_INSENSITIVE_ORDER);
        for (String line = readLine(socket); !line.isEmpty(); line = readLine(socket)) {
            String[] header = line.split(":", 2);
            headers.put(header[0], header[1].strip());
        }
        boolean noBody = method.equals("HEAD")
                || headers.getOrDefault("Content-Type", "").startsWith("text/event-stream");
        return new Response(status, headers, noBody ? "" : readBody(socket, headers));
    }

    private static String readBody(InputStream socket, Map<String, String> headers) throws IOException {
        if (!headers.containsKey("Transfer-Encoding")) {
            return new String(socket.readNBytes(Integer.parseInt(headers.getOrDefault("Content-Length", "0"))), UTF_8);
        }
        var body = new StringBuilder();
        int chunkSize;
        do {
            chunkSize = Integer.parseInt(readLine(socket), 16);
            body.append(new String(socket.readNBytes(chunkSize), UTF_8));
            readLine(socket);
        } while (chunkSize > 0);
        return body.toString();
    }

    private static String readLine(InputStream socket) throws IOException {
        var line = new StringBuilder();
        for (int next = socket.read(); next != '\n'; next = socket.read()) {
            if (next < 0) {
                throw new EOFException("The connection was closed");
            }
            line.append((char) next);
        }
        return line.toString().strip();
    }

    /** The shop asks the caller to try again. */
    boolean isTemporary() {
        return status == 429 || status == 503;
    }

    boolean isProblem() {
        return headers.getOrDefault("Content-Type", "").startsWith("application/problem+json")
                && body.contains("\"code\":")
                && body.contains("\"detail\":");
    }

    @Override
    public String toString() {
        return status + " " + Request.shorten(body, 250);
    }
}
