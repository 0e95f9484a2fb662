package dev.stampede.e2e.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * A route, as the OpenAPI document describes it.
 *
 * @param query the schema of each query parameter
 * @param body the schema of the JSON body, or a missing node
 */
record Route(String method, String path, Map<String, JsonNode> query, JsonNode body) {

    private static final Pattern VARIABLE = Pattern.compile("\\{\\w+}");

    static List<Route> allIn(JsonNode document) {
        var routes = new ArrayList<Route>();
        document.path("paths")
                .forEachEntry((path, item) -> item.forEachEntry((method, operation) -> {
                    var query = new TreeMap<String, JsonNode>();
                    operation
                            .path("parameters")
                            .valueStream()
                            .filter(parameter -> parameter.path("in").asString().equals("query"))
                            .forEach(parameter ->
                                    query.put(parameter.path("name").asString(), parameter.path("schema")));
                    JsonNode body = operation.at("/requestBody/content/application~1json/schema");
                    if (body.has("$ref")) {
                        body = document.at(body.path("$ref").asString().substring(1));
                    }
                    routes.add(new Route(method.toUpperCase(Locale.ROOT), path, query, body));
                }));
        return routes;
    }

    /** A page or a file, which the document leaves out. */
    static Route page(String path) {
        return new Route("GET", path, Map.of(), MissingNode.getInstance());
    }

    /** Such as "integer". OpenAPI 3.1 may list several types, and "null" is then the last. */
    static String typeOf(JsonNode schema) {
        JsonNode type = schema.path("type");
        return (type.isArray() ? type.path(0) : type).asString("");
    }

    static boolean isVariable(String segment) {
        return VARIABLE.matcher(segment).matches();
    }

    List<String> segments() {
        return List.of(path.split("/", -1));
    }

    /** The schema of each field of the body. */
    Map<String, JsonNode> fields() {
        var fields = new TreeMap<String, JsonNode>();
        body.path("properties").forEachEntry(fields::put);
        return fields;
    }

    boolean requires(String field) {
        return body.path("required")
                .valueStream()
                .anyMatch(name -> name.asString().equals(field));
    }

    @Override
    public String toString() {
        return method + " " + path;
    }
}
