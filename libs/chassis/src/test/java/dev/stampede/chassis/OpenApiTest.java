package dev.stampede.chassis;

import static dev.stampede.chassis.SampleService.VISITOR;
import static org.assertj.core.api.Assertions.assertThat;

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
                 "title": {"type": "string"}, "code": {"type": "string"}, "detail": {"type": "string"}}
                """));
        assertThat(things.at("/get/responses/default/content/application~1problem+json/schema/$ref")
                        .asString())
                .isEqualTo("#/components/schemas/Problem");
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
}
