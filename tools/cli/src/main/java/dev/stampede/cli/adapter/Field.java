package dev.stampede.cli.adapter;

import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;

/** A place in a JSON reply, written with dots: {@code data.id}, or {@code items.0} for the first of a list. */
record Field(String path, JsonPointer pointer) {

    /** An empty path is the whole reply. */
    static Field of(String path) {
        String dotted = path.replaceFirst("^\\$\\.?", "")
                .replace('[', '.')
                .replace("]", "")
                .replaceFirst("^[./]", "");
        return new Field(path, JsonPointer.compile(dotted.isEmpty() ? "" : "/" + dotted.replace('.', '/')));
    }

    JsonNode in(JsonNode json) {
        return json.at(pointer);
    }

    /** Empty if it is missing, null, or no single value. */
    String textIn(JsonNode json) {
        JsonNode value = in(json);
        return value.isValueNode() && !value.isNull() ? value.asString() : "";
    }
}
