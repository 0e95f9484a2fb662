package dev.stampede.chassis;

import dev.stampede.contracts.error.Problem;
import io.swagger.v3.core.converter.ModelConverters;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import org.springdoc.core.customizers.OpenApiCustomizer;

/** Adds what all routes share to a service's OpenAPI document: the error body, and the token where one is needed. */
class OpenApiDefaults implements OpenApiCustomizer {

    private static final String TOKEN = "accessToken";

    private final PublicRoutes publicRoutes;

    OpenApiDefaults(PublicRoutes publicRoutes) {
        this.publicRoutes = publicRoutes;
    }

    @Override
    public void customise(OpenAPI api) {
        api.schemaRequirement(
                TOKEN,
                new SecurityScheme()
                        .type(SecurityScheme.Type.HTTP)
                        .scheme("bearer")
                        .bearerFormat("JWT"));
        ModelConverters.getInstance(true).readAll(Problem.class).forEach(api::schema);
        api.getPaths()
                .forEach((path, item) -> item.readOperationsMap()
                        .forEach((method, operation) -> describe(method + " " + path, operation)));
    }

    private void describe(String route, Operation operation) {
        var problem = new MediaType().schema(new Schema<>().$ref("Problem"));
        operation
                .getResponses()
                .addApiResponse(
                        "default",
                        new ApiResponse()
                                .description("An error. Its code is stable, and its errors and detail name the cause.")
                                .content(new Content().addMediaType("application/problem+json", problem)));
        if (!publicRoutes.routes().contains(route)) {
            operation.addSecurityItem(new SecurityRequirement().addList(TOKEN));
        }
    }
}
