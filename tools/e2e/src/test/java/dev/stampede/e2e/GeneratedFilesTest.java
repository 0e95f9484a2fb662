package dev.stampede.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.e2e.shop.Client;
import dev.stampede.e2e.shop.Shop;
import dev.stampede.testkit.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** Two files in {@code web/} are generated from the shop. With {@code -Dupdate}, this test writes them. */
class GeneratedFilesTest {
    private static final String UPDATE_COMMAND = "./stampede test GeneratedFilesTest -Dupdate";

    private final JsonMapper json =
            JsonMapper.builder().enable(SerializationFeature.INDENT_OUTPUT).build();

    @Test
    void thePagesTypesAreThoseOfTheOpenApiDocument() throws IOException {
        // Sorted, because reflection finds a class's methods in no fixed order.
        String schemas = json.writer(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                .writeValueAsString(json.treeToValue(schemasOf(Shop.SHARED.anonymous()), Map.class));

        assertUpToDate("web/api/schemas.generated.json", schemas + "\n");
    }

    @Test
    void thePagesHaveTheEnglishSentenceOfEveryErrorCode() throws IOException {
        var sentences = new LinkedHashMap<String, String>();
        for (ErrorCode code : ErrorCode.values()) {
            // The pages write an amount in yuan, with its sign.
            sentences.put(code.wireName(), code.sentence().replace("Cents} cents", "Cents}"));
        }

        assertUpToDate(
                "web/src/errors/en.generated.js", """
                // Generated from ErrorCode.java by: %s
                export const SERVER_ENGLISH = %s;
                """.formatted(UPDATE_COMMAND, json.writeValueAsString(sentences)));
    }

    /** The gateway joins the services' documents, and keeps one schema for each name. */
    @Test
    void noTwoServicesGiveOneNameToDifferentSchemas() {
        JsonNode joined = schemasOf(Shop.SHARED.anonymous());

        Stream.concat(Shop.SERVICES.stream(), Stream.of("pay-sandbox", "crowd"))
                .forEach(service -> schemasOf(
                                Shop.SHARED.instancesOf(service).getFirst().client())
                        .forEachEntry((name, schema) -> assertThat(schema)
                                .as(
                                        "Another service also has a %s. Rename that of %s with @Schema(name)",
                                        name, service)
                                .isEqualTo(joined.get(name))));
    }

    private static JsonNode schemasOf(Client server) {
        return server.get("/v3/api-docs").expect(200).body().at("/components/schemas");
    }

    private static void assertUpToDate(String path, String expected) throws IOException {
        Path file = Repository.ROOT.resolve(path);
        if (System.getProperty("update") != null) {
            Files.writeString(file, expected);
        }
        assertThat(file)
                .as("%s is out of date. Run this, and commit the result: %s", path, UPDATE_COMMAND)
                .hasContent(expected);
    }
}
