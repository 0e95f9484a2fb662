package dev.stampede.gateway.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.testkit.Repository;
import dev.stampede.testkit.Workspace;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.json.JsonMapper;

/** The pages' sentences for the errors must fit {@link ErrorCode}. */
class ErrorSentencesTest {
    private static final String CHINESE = "web/src/errors/zh.js";
    private static final String ENGLISH = "web/src/errors/en.js";

    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(\\w+)}");
    private static final Map<String, ErrorCode> CODES =
            Stream.of(ErrorCode.values()).collect(Collectors.toMap(ErrorCode::wireName, code -> code));

    private static final JsonMapper JAVASCRIPT = JsonMapper.builder()
            .enable(
                    JsonReadFeature.ALLOW_JAVA_COMMENTS,
                    JsonReadFeature.ALLOW_SINGLE_QUOTES,
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES)
            .build();

    @Test
    void everyCodeHasChinese() {
        Map<String, String> chinese = sentencesIn(CHINESE);

        assertThat(CODES.keySet())
                .filteredOn(code -> chinese.getOrDefault(code, "").isBlank())
                .as("Add a Chinese sentence for these codes to %s", CHINESE)
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {CHINESE, ENGLISH})
    void everySentenceIsForACodeThatExists(String file) {
        assertThat(sentencesIn(file).keySet())
                .filteredOn(code -> !CODES.containsKey(code))
                .as("ErrorCode has no such entries. Delete or rename their sentences in %s", file)
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {CHINESE, ENGLISH})
    void aSentenceUsesOnlyThePlaceholdersOfItsCode(String file) {
        Map<String, String> sentences = sentencesIn(file);

        CODES.forEach((name, code) -> assertThat(PLACEHOLDER
                        .matcher(sentences.getOrDefault(name, ""))
                        .results()
                        .map(found -> found.group(1)))
                .filteredOn(placeholder -> !code.placeholders().contains(placeholder))
                .as("In %s, let the sentence for %s use only the placeholders %s", file, name, code.placeholders())
                .isEmpty());
    }

    /** The first object literal in the file. */
    private static Map<String, String> sentencesIn(String file) {
        String source = Workspace.read(Repository.ROOT.resolve(file));
        String literal = source.substring(source.indexOf("= {") + 1, source.indexOf("\n};")) + "}";
        return JAVASCRIPT.readerForMapOf(String.class).readValue(literal);
    }
}
