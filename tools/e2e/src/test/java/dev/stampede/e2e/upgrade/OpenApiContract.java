package dev.stampede.e2e.upgrade;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import tools.jackson.databind.JsonNode;

/**
 * What a client may rely on in an OpenAPI document, one line for each route, parameter, response, field, type and enum
 * value. The names of schemas and of path variables are left out, because no request or response carries them.
 */
final class OpenApiContract {

    private final JsonNode document;
    private final Set<String> lines = new TreeSet<>();

    /** The references that are being followed, so that a schema that contains itself is read only once. */
    private final Set<String> openReferences = new HashSet<>();

    OpenApiContract(JsonNode document) {
        this.document = document;
        document.path("paths")
                .forEachEntry((path, item) -> item.forEachEntry(
                        (method, operation) -> addRoute(method + " " + path.replaceAll("\\{[^}]*}", "{}"), operation)));
    }

    Set<String> lines() {
        return lines;
    }

    List<String> missingFrom(OpenApiContract newer) {
        return lines.stream().filter(line -> !newer.lines.contains(line)).toList();
    }

    private void addRoute(String route, JsonNode operation) {
        lines.add(route);
        for (JsonNode parameter : operation.path("parameters")) {
            String place = parameter.path("in").asString();
            if (!place.equals("path")) {
                addSchema(route + " " + place + " " + parameter.path("name").asString(), parameter.path("schema"));
            }
        }
        addContent(route + " request", operation.path("requestBody"));
        operation.path("responses").forEachEntry((status, response) -> {
            lines.add(route + " " + status);
            addContent(route + " " + status, response);
        });
    }

    private void addContent(String name, JsonNode message) {
        message.path("content").forEach(mediaType -> addSchema(name + " body", mediaType.path("schema")));
    }

    private void addSchema(String name, JsonNode schema) {
        lines.add(name);
        String reference = schema.path("$ref").asString("");
        if (!reference.isEmpty() && openReferences.add(reference)) {
            addSchema(name, document.at(reference.substring(1)));
            openReferences.remove(reference);
        }
        JsonNode type = schema.path("type");
        (type.isString() ? List.of(type) : type.values())
                .stream()
                        .map(JsonNode::asString)
                        .filter(each -> !each.equals("null"))
                        .forEach(each -> lines.add(name + ": " + each));
        schema.path("enum").forEach(value -> lines.add(name + " = " + value));
        schema.path("properties").forEachEntry((field, child) -> addSchema(name + "." + field, child));
        if (schema.has("items")) {
            addSchema(name + "[]", schema.path("items"));
        }
        if (schema.path("additionalProperties").isObject()) {
            addSchema(name + ".*", schema.path("additionalProperties"));
        }
        for (String combination : List.of("allOf", "anyOf", "oneOf")) {
            schema.path(combination).forEach(part -> addSchema(name, part));
        }
    }
}
