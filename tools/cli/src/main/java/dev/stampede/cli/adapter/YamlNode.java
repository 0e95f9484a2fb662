package dev.stampede.cli.adapter;

import dev.stampede.cli.terminal.Failure;
import java.io.StringReader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** A value in an adapter's file. It knows its line, so that every complaint can name it. */
record YamlNode(String file, Node node) {

    static YamlNode parse(String file, String text) {
        try {
            Node root = new Yaml().compose(new StringReader(text));
            Failure.when(root == null, file + " is empty");
            return new YamlNode(file, root);
        } catch (MarkedYAMLException e) {
            // An open bracket is noticed lines later. The context is where it was opened.
            String context = e.getContextMark() == null
                    ? ""
                    : ", %s from line %d"
                            .formatted(e.getContext(), e.getContextMark().getLine() + 1);
            throw new Failure("%s, line %d: %s%s%s"
                    .formatted(file, e.getProblemMark().getLine() + 1, e.getProblem(), context, openQuoteIn(text)));
        } catch (YAMLException e) {
            throw new Failure(file + ": " + e.getMessage());
        }
    }

    /** An open quote swallows the lines up to the next one, so the parser fails far from the mistake. */
    private static String openQuoteIn(String text) {
        List<String> lines = text.lines().toList();
        return IntStream.range(0, lines.size())
                .filter(i -> lines.get(i).matches("[^'\"#]*: +('[^']*|\"[^\"]*)"))
                .mapToObj(i -> ". Is a quote left open on line " + (i + 1) + "?")
                .findFirst()
                .orElse("");
    }

    Failure mistake(String what) {
        return new Failure("%s, line %d: %s".formatted(file, node.getStartMark().getLine() + 1, what));
    }

    String text() {
        if (node instanceof ScalarNode scalar) {
            return scalar.getValue().strip();
        }
        throw mistake("expected a text here. If it starts with { or [, put it in single quotes.");
    }

    String textOr(String key, String otherwise) {
        return find(key).map(YamlNode::text).orElse(otherwise);
    }

    /** A single value counts as a list of one. */
    List<YamlNode> list() {
        return node instanceof SequenceNode sequence
                ? sequence.getValue().stream()
                        .map(item -> new YamlNode(file, item))
                        .toList()
                : List.of(this);
    }

    Map<String, YamlNode> map() {
        var map = new LinkedHashMap<String, YamlNode>();
        for (NodeTuple entry : entries()) {
            var key = new YamlNode(file, entry.getKeyNode());
            if (map.put(key.text(), new YamlNode(file, entry.getValueNode())) != null) {
                throw key.mistake("'" + key.text() + "' is there twice");
            }
        }
        return map;
    }

    Optional<YamlNode> find(String key) {
        return map().entrySet().stream()
                .filter(entry -> isSameKey(entry.getKey(), key))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    YamlNode get(String key) {
        return find(key).orElseThrow(() -> mistake("'" + key + "' is missing from the part that starts here"));
    }

    /** Refuses any other key, which would be a typing mistake that changes the verdict. */
    void allowOnly(List<String> keys) {
        for (NodeTuple entry : entries()) {
            var key = new YamlNode(file, entry.getKeyNode());
            if (keys.stream().noneMatch(known -> isSameKey(key.text(), known))) {
                throw key.mistake("'" + key.text() + "' is not known here. There are: " + String.join(", ", keys));
            }
        }
    }

    private List<NodeTuple> entries() {
        if (node instanceof MappingNode mapping) {
            return mapping.getValue();
        }
        throw mistake("expected lines of 'name: value' here");
    }

    /** So that sold-out and sold_out mean soldOut. */
    static boolean isSameKey(String typed, String key) {
        return typed.replace("-", "").replace("_", "").equalsIgnoreCase(key);
    }
}
