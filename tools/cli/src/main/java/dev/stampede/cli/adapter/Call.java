package dev.stampede.cli.adapter;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One thing that an adapter does around the purchases. Its result is JSON.
 *
 * @param saves the values to keep from the result, by the names under which later calls use them
 */
record Call(YamlNode source, Kind kind, Map<String, Field> saves) {

    sealed interface Kind {}

    record Request(HttpTemplate template) implements Kind {}

    /** A query gives its rows as a list of objects. Any other statement gives the generated key as {@code id}. */
    record Sql(Template statement) implements Kind {}

    /** Has no result. */
    record Redis(List<Template> words) implements Kind {}

    /** The calls under one key, or none. Adds the names that they save to the scope. */
    static List<Call> allOf(YamlNode parent, String key, Template.Scope scope) {
        return parent.find(key).map(YamlNode::list).orElse(List.of()).stream()
                .map(node -> of(node, scope))
                .toList();
    }

    static Call of(YamlNode node, Template.Scope scope, String... moreKeys) {
        List<String> kinds = Stream.of("request", "sql", "redis")
                .filter(key -> node.find(key).isPresent())
                .toList();
        node.allowOnly(
                Stream.concat(Stream.of("request", "headers", "body", "sql", "redis", "save"), Stream.of(moreKeys))
                        .toList());
        if (kinds.size() != 1) {
            throw node.mistake("a call has exactly one of request, sql and redis");
        }
        YamlNode text = node.get(kinds.getFirst());
        Kind kind = switch (kinds.getFirst()) {
            case "request" -> new Request(HttpTemplate.of(node, scope));
            case "sql" -> new Sql(new Template(text, text.text().replaceAll("'(\\$\\{[^}]*})'", "$1"), scope));
            default ->
                new Redis(Stream.of(text.text().split("\\s+"))
                        .map(word -> new Template(text, word, scope))
                        .toList());
        };
        var saves = new LinkedHashMap<String, Field>();
        node.find("save").ifPresent(save -> save.map().forEach((name, path) -> saves.put(name, Field.of(path.text()))));
        scope.names().addAll(saves.keySet());
        return new Call(node, kind, saves);
    }
}
