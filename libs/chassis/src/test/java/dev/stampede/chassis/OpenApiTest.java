package dev.stampede.chassis;

import static dev.stampede.chassis.SampleService.VISITOR;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.contracts.error.ErrorCode;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class OpenApiTest {

    private final JsonNode api = VISITOR.get("/v3/api-docs").expect(200).json();
    private final JsonNode things = api.path("paths").path("/api/things");

    @Test
    void theErrorBodyIsDescribedAsItIsSent() {
        assertThat(api.at("/components/schemas/Problem/properties"))
                .isEqualTo(JsonMapper.shared().readTree("""
                {"status": {"type": "integer", "format": "int32"},
                 "title": {"type": "string"}, "code": {"$ref": "#/components/schemas/ErrorCode"},
                 "detail": {"type": "string"},
                 "errors": {"type": "array", "items": {"$ref": "#/components/schemas/ApiError"}}}
                """));
        assertThat(things.at("/get/responses/default/content/application~1problem+json/schema/$ref")
                        .asString())
                .isEqualTo("#/components/schemas/Problem");
    }

    @Test
    void theErrorBodyHasEveryFieldOfTheClass() {
        JsonNode sent = JsonMapper.shared().valueToTree(ErrorCode.REQUIRED.problem("name"));

        assertThat(api.at("/components/schemas/Problem/properties").propertyNames())
                .containsExactlyInAnyOrderElementsOf(sent.propertyNames());
    }

    @Test
    void theErrorCodesAreListedOnce() {
        assertThat(textsAt("/ErrorCode/enum"))
                .hasSize(ErrorCode.values().length)
                .contains("sold_out");
        assertThat(api.at("/components/schemas/ApiError/properties/code/$ref").asString())
                .isEqualTo("#/components/schemas/ErrorCode");
    }

    @Test
    void aFieldOfAReplyIsRequiredUnlessItIsNullable() {
        assertThat(textsAt("/PageString/required")).containsExactly("items");
        assertThat(textsAt("/PageString/properties/next/type")).containsExactly("string", "null");
        assertThat(textsAt("/ApiError/required")).containsExactlyInAnyOrder("code", "args");
    }

    @Test
    void aFieldOfARequestIsRequiredOnlyIfItIsRefusedWhenMissing() {
        assertThat(textsAt("/Thing/required")).containsExactlyInAnyOrder("name", "count");
    }

    @Test
    void onlyRoutesThatNeedATokenAskForOne() {
        assertThat(things.path("get").has("security")).isFalse();
        assertThat(things.at("/post/security/0").has("accessToken")).isTrue();
    }

    @Test
    void internalRoutesAreLeftOut() {
        assertThat(api.path("paths").propertyNames()).isNotEmpty().allMatch(path -> path.startsWith("/api/"));
    }

    private List<String> textsAt(String pointer) {
        return api.at("/components/schemas" + pointer)
                .valueStream()
                .map(JsonNode::asString)
                .toList();
    }
}
