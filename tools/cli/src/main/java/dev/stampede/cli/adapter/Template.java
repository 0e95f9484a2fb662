package dev.stampede.cli.adapter;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A text with placeholders. {@code ${sale}} is filled for each call, and {@code ${NAME:default}} from the environment. */
final class Template {

    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([^}:]*)(?::([^}]*))?}");

    /** The names that a part of the file may use. A call that saves a value adds its name. */
    record Scope(Set<String> names, Map<String, String> environment) {

        Scope with(String... more) {
            var all = new TreeSet<>(names);
            all.addAll(List.of(more));
            return new Scope(all, environment);
        }
    }

    /** The text before each placeholder, and last the text after them all. */
    private final List<String> literals = new ArrayList<>();

    private final List<String> names = new ArrayList<>();
    private final Map<String, String> fromEnvironment = new HashMap<>();

    Template(YamlNode source, Scope scope) {
        this(source, source.text(), scope);
    }

    /** {@code text} is a part of the source's. */
    Template(YamlNode source, String text, Scope scope) {
        Matcher found = PLACEHOLDER.matcher(text);
        int end = 0;
        while (found.find()) {
            String name = found.group(1);
            if (name.matches("[A-Z][A-Z0-9_]*")) {
                String value = scope.environment().getOrDefault(name, "");
                if (value.isEmpty() && found.group(2) == null) {
                    throw source.mistake("the environment variable " + name + " is not set");
                }
                fromEnvironment.put(name, value.isEmpty() ? found.group(2) : value);
            } else if (!scope.names().contains(name)) {
                throw source.mistake(
                        "${" + name + "} is not known here. There are: " + String.join(", ", scope.names()));
            }
            literals.add(text.substring(end, found.start()));
            names.add(name);
            end = found.end();
        }
        literals.add(text.substring(end));
    }

    boolean uses(String name) {
        return names.contains(name);
    }

    /** {@code escape} keeps a value from changing the text around it. */
    String fill(Map<String, String> values, UnaryOperator<String> escape) {
        var text = new StringBuilder(literals.getFirst());
        for (int i = 0; i < names.size(); i++) {
            text.append(escape.apply(valueOf(names.get(i), values))).append(literals.get(i + 1));
        }
        return text.toString();
    }

    String fill(Map<String, String> values) {
        return fill(values, UnaryOperator.identity());
    }

    /** In the order of the placeholders. */
    List<String> arguments(Map<String, String> values) {
        return names.stream().map(name -> valueOf(name, values)).toList();
    }

    private String valueOf(String name, Map<String, String> values) {
        return values.getOrDefault(name, fromEnvironment.getOrDefault(name, ""));
    }
}
