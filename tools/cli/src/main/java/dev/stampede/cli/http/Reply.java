package dev.stampede.cli.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** What came of one request. A broken connection is a reply too, with a status of its own. */
public final class Reply {
    private static final int NO_CONNECTION = 0;
    private static final int DEFAULT_RETRY_SECONDS = 1;
    private static final int MAX_RETRY_SECONDS = 30;

    private final int status;
    private final byte[] bytes;
    private final @Nullable Duration retryAfter;
    private @Nullable JsonNode tree;
    private @Nullable String code;

    private Reply(int status, byte[] bytes, @Nullable Duration retryAfter) {
        this.status = status;
        this.bytes = bytes;
        this.retryAfter = retryAfter;
    }

    public static Reply of(int status, @Nullable String retryAfter, byte[] body) {
        Duration wait = retryAfter != null && retryAfter.matches("\\d{1,9}")
                ? Duration.ofSeconds(Math.min(Integer.parseInt(retryAfter), MAX_RETRY_SECONDS))
                : null;
        return new Reply(status, body, wait);
    }

    static Reply of(Throwable cause) {
        String detail = requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
        var body = Map.of("code", "connection_error", "detail", detail);
        return new Reply(NO_CONNECTION, JsonMapper.shared().writeValueAsBytes(body), null);
    }

    boolean is(int otherStatus, byte[] otherBody) {
        return status == otherStatus && Arrays.equals(bytes, otherBody);
    }

    public int status() {
        return status;
    }

    public Duration retryAfter() {
        return retryAfter == null ? Duration.ofSeconds(DEFAULT_RETRY_SECONDS) : retryAfter;
    }

    public boolean hasRetryAfter() {
        return retryAfter != null;
    }

    public synchronized JsonNode body() {
        if (tree == null) {
            tree = parse(bytes);
        }
        return tree;
    }

    /** The body's {@code id}, or "" if it has none. It reads no further than that field, so it costs less than {@link #body}. */
    public String id() {
        try (JsonParser json = JsonMapper.shared().createParser(bytes)) {
            json.nextToken();
            for (String field = json.nextName(); field != null; field = json.nextName()) {
                json.nextToken();
                if (field.equals("id")) {
                    return json.getValueAsString("");
                }
                json.skipChildren();
            }
            return "";
        } catch (JacksonException e) {
            return "";
        }
    }

    /** For a body too large for {@link #body}, whose tree takes ten times the memory of the text. */
    public <T> T bodyAs(Class<T> type) {
        return JsonMapper.shared()
                .readerFor(type)
                .with(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
                .readValue(bytes);
    }

    private static JsonNode parse(byte[] body) {
        try {
            return JsonMapper.shared().readTree(body);
        } catch (JacksonException e) {
            // A proxy's error page, say. The status still tells what happened.
            return MissingNode.getInstance();
        }
    }

    public boolean succeeded() {
        return status / 100 == 2;
    }

    public boolean connected() {
        return status != NO_CONNECTION;
    }

    /** True if the request was put off, or its outcome is unknown. */
    public boolean worthRepeating() {
        return status == NO_CONNECTION || status == 429 || status == 503 || isFromNginx();
    }

    /** nginx answers 502 or 504, with a page that it signs, when a gateway gives no reply. The shop itself never may. */
    private boolean isFromNginx() {
        return (status == 502 || status == 504) && text().contains("<center>nginx");
    }

    public String text() {
        return new String(bytes, UTF_8);
    }

    /** The problem's stable code, such as {@code sold_out}. */
    public String code() {
        // Kept, because one "sold out" reply is asked for it several times per purchase.
        if (code == null) {
            code = body().hasNonNull("code") ? body().path("code").asString() : "http_" + status;
        }
        return code;
    }

    public String describe() {
        String detail = body().path("detail").asString("no detail given");
        return connected() ? "%d %s: %s".formatted(status, code(), detail) : detail;
    }
}
