package dev.stampede.cli.adapter;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stampede.cli.http.Http;
import dev.stampede.cli.http.Reply;
import dev.stampede.cli.http.RequestBytes;
import io.netty.handler.codec.http.HttpMethod;
import java.net.URI;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** An HTTP request with placeholders: a {@code request} line, and perhaps {@code headers} and a {@code body}. */
record HttpTemplate(
        HttpMethod method,
        Template path,
        Map<String, Template> headers,
        String contentType,
        @Nullable Template body) {

    static HttpTemplate of(YamlNode node, Template.Scope scope) {
        YamlNode line = node.get("request");
        if (!line.text().matches("(?i)(GET|POST|PUT|PATCH|DELETE) +/[!-~]*")) {
            throw line.mistake("a request is a method and a path, such as POST /sales, and not '" + line.text() + "'");
        }
        String[] words = line.text().split(" +", 2);
        var headers = new LinkedHashMap<String, Template>();
        String contentType = "application/json";
        for (var header :
                node.find("headers").map(YamlNode::map).orElse(Map.of()).entrySet()) {
            YamlNode value = header.getValue();
            if (!header.getKey().matches("[\\w-]+") || value.text().contains("\n")) {
                throw value.mistake("a header is a name of letters, digits and hyphens, and one line of text");
            }
            headers.put(header.getKey(), new Template(value, scope));
            contentType = header.getKey().equalsIgnoreCase("Content-Type") ? value.text() : contentType;
        }
        return new HttpTemplate(
                HttpMethod.valueOf(words[0].toUpperCase(Locale.ROOT)),
                new Template(line, words[1], scope),
                headers,
                contentType,
                node.find("body").map(body -> new Template(body, scope)).orElse(null));
    }

    boolean uses(String name) {
        return path.uses(name)
                || (body != null && body.uses(name))
                || headers.values().stream().anyMatch(it -> it.uses(name));
    }

    Reply send(Http http, Map<String, String> values) {
        return http.send(method, path.fill(values, HttpTemplate::forUrl), headersWith(values), bodyWith(values));
    }

    byte[] bytes(URI url, Map<String, String> values) {
        return RequestBytes.of(
                url, method, path.fill(values, HttpTemplate::forUrl), headersWith(values), bodyWith(values));
    }

    private Map<String, String> headersWith(Map<String, String> values) {
        var filled = new LinkedHashMap<String, String>();
        headers.forEach((name, value) -> filled.put(name, value.fill(values)));
        return filled;
    }

    private RequestBytes.@Nullable Text bodyWith(Map<String, String> values) {
        if (body == null) {
            return null;
        }
        boolean isForm = contentType.contains("urlencoded");
        return new RequestBytes.Text(
                contentType, body.fill(values, isForm ? HttpTemplate::forUrl : HttpTemplate::forJson));
    }

    private static String forUrl(String value) {
        return URLEncoder.encode(value, UTF_8).replace("+", "%20");
    }

    /** The template has the quotes, if the value needs any. */
    private static String forJson(String value) {
        String quoted = JsonMapper.shared().writeValueAsString(value);
        return quoted.substring(1, quoted.length() - 1);
    }
}
