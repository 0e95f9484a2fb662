package dev.stampede.gateway.web;

import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Joins ES modules into one script, so that a page loads its code in one request. Each module becomes a function that
 * runs after the modules that it imports, and its exports are kept in the object {@code modules}.
 *
 * <p>It knows the forms that the pages and their libraries use: named and default imports, and exported constants,
 * functions, classes, lists and defaults. It refuses any other form, and a cycle of imports.
 */
final class ScriptBundle {

    private static final Pattern IMPORT = Pattern.compile("(?m)^import\\s*(\\{[^}]*}|\\w+)\\s*from\\s*\"([^\"]+)\";");
    private static final Pattern EXPORTED_DECLARATION =
            Pattern.compile("(?m)^export (?=(?:const|class|function|async function) (\\w+))");
    private static final Pattern EXPORTED_LIST = Pattern.compile("(?m)(?<=^|[;}])export\\s*\\{([^}]*)};");
    private static final Pattern EXPORTED_DEFAULT = Pattern.compile("(?m)(?<=^|[;}])export default ");
    private static final Pattern ALIAS = Pattern.compile("([\\w$]+) as ([\\w$]+)");
    private static final Pattern OTHER_FORM = Pattern.compile("(?m)^(?:import|export)\\b(?!\\().*");
    private static final Pattern SOURCE_MAP = Pattern.compile("(?m)^//# sourceMappingURL=.*");

    private final StringBuilder script = new StringBuilder();
    private final Set<String> begun = new HashSet<>();
    private final Set<String> finished = new HashSet<>();
    private final UnaryOperator<String> sourceOf;

    /** {@code sourceOf} gives the text of a module by its name: a path such as lib/api.js, or a library such as preact. */
    ScriptBundle(UnaryOperator<String> sourceOf) {
        this.sourceOf = sourceOf;
    }

    /** The module and all that it imports, except those that an earlier call has given. */
    String take(String name) {
        script.setLength(0);
        add(name);
        return script.toString();
    }

    private void add(String name) {
        if (finished.contains(name)) {
            return;
        }
        if (!begun.add(name)) {
            throw new IllegalStateException(name + " imports itself, through the modules that it imports");
        }
        String source = SOURCE_MAP.matcher(sourceOf.apply(name)).replaceAll("");
        String body = rewriteExports(IMPORT.matcher(source).replaceAll(found -> addImported(name, found)));
        Matcher unknown = OTHER_FORM.matcher(body);
        if (unknown.find()) {
            throw new IllegalStateException(name + " has a form that the bundle does not know: " + unknown.group());
        }
        script.append("\nmodules[\"%s\"] = ((exported) => {\n%s\nreturn exported;\n})({});\n".formatted(name, body));
        finished.add(name);
    }

    /** Adds the imported module first, and returns the statement that takes the import's place. */
    private String addImported(String importer, MatchResult statement) {
        String names = statement.group(1);
        String from = statement.group(2);
        String module =
                from.startsWith(".") ? URI.create(importer).resolve(from).toString() : from;
        add(module);
        String wanted =
                names.startsWith("{") ? ALIAS.matcher(names).replaceAll("$1: $2") : "{ default: " + names + " }";
        return Matcher.quoteReplacement("const " + wanted + " = modules[\"" + module + "\"];");
    }

    private static String rewriteExports(String source) {
        var exports = new ArrayList<String>();
        String body = EXPORTED_DECLARATION.matcher(source).replaceAll(declaration -> {
            exports.add(declaration.group(1));
            return "";
        });
        body = EXPORTED_LIST.matcher(body).replaceAll(list -> {
            exports.add(ALIAS.matcher(list.group(1)).replaceAll("$2: $1"));
            return ";";
        });
        body = EXPORTED_DEFAULT.matcher(body).replaceAll("exported.default = ");
        return body + "\nObject.assign(exported, { " + String.join(", ", exports) + " });";
    }
}
