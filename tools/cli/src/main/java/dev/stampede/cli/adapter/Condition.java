package dev.stampede.cli.adapter;

import dev.stampede.cli.http.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** How to know one kind of reply, such as {@code {httpStatus: 409, code: sold_out}}. A list means any of its values. */
record Condition(List<Predicate<Reply>> tests) {

    static final Condition NEVER = new Condition(List.of(_ -> false));
    static final Condition SUCCEEDED = new Condition(List.of(Reply::succeeded));

    static Condition of(YamlNode node) {
        var tests = new ArrayList<Predicate<Reply>>();
        node.map()
                .forEach((key, values) -> tests.add(
                        values.list().stream().map(value -> test(key, value)).reduce(_ -> false, Predicate::or)));
        if (tests.isEmpty()) {
            throw node.mistake("this would match every reply");
        }
        return new Condition(tests);
    }

    boolean matches(Reply reply) {
        return tests.stream().allMatch(test -> test.test(reply));
    }

    private static Predicate<Reply> test(String key, YamlNode value) {
        String wanted = value.text();
        if (YamlNode.isSameKey(key, "bodyContains")) {
            return reply -> reply.text().contains(wanted);
        }
        if (!YamlNode.isSameKey(key, "httpStatus")) {
            Field field = Field.of(key);
            return reply -> field.textIn(reply.body()).equals(wanted);
        }
        if (!wanted.matches("(?i)[1-5](\\d\\d|xx)")) {
            throw value.mistake("a status looks like 409 or 2xx, not '" + wanted + "'");
        }
        String digits = wanted.replaceAll("\\D", "");
        return reply -> Integer.toString(reply.status()).startsWith(digits);
    }
}
