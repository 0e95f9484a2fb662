package dev.stampede.chassis;

import static java.util.Objects.requireNonNull;

import dev.stampede.contracts.error.ApiError;
import dev.stampede.contracts.error.ErrorCode;
import io.swagger.v3.core.converter.ModelConverters;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.media.ArraySchema;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.IntegerSchema;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.ObjectSchema;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springdoc.core.utils.SpringDocUtils;

/**
 * Adds what all routes share to a service's OpenAPI document: the error body, the token where one is needed, and which
 * fields are always there. The pages' types are generated from the result.
 */
class OpenApiDefaults implements OpenApiCustomizer {

    private static final String TOKEN = "accessToken";

    private final PublicRoutes publicRoutes;

    OpenApiDefaults(PublicRoutes publicRoutes) {
        this.publicRoutes = publicRoutes;
        // Otherwise every field of this type would list all the codes again.
        SpringDocUtils.getConfig().replaceWithSchema(ErrorCode.class, new Schema<>().$ref("ErrorCode"));
    }

    @Override
    public void customise(OpenAPI api) {
        api.schemaRequirement(
                TOKEN,
                new SecurityScheme()
                        .type(SecurityScheme.Type.HTTP)
                        .scheme("bearer")
                        .bearerFormat("JWT"));
        var codes = Stream.of(ErrorCode.values()).map(ErrorCode::wireName).toList();
        api.schema("ErrorCode", new StringSchema()._enum(codes));
        ModelConverters.getInstance(true).readAll(ApiError.class).forEach(api::schema);
        Set<String> requestBodies = requestBodiesIn(api);
        api.getComponents().getSchemas().forEach((name, schema) -> {
            // What a request must have is said by its @NotNull constraints.
            if (!requestBodies.contains(Components.COMPONENTS_SCHEMAS_REF + name)) {
                requireFieldsThatAreNeverNull(schema);
            }
        });
        api.schema("Problem", problemSchema());
        api.getPaths()
                .forEach((path, item) -> item.readOperationsMap()
                        .forEach((method, operation) -> describe(method + " " + path, operation)));
    }

    /** Written out, because the class inherits fields that are never sent, and others that it never leaves null. */
    private static Schema<?> problemSchema() {
        var problem = new ObjectSchema();
        problem.addProperty("status", new IntegerSchema())
                .addProperty("title", new StringSchema())
                .addProperty("code", new Schema<>().$ref("ErrorCode"))
                .addProperty("detail", new StringSchema())
                .addProperty("errors", new ArraySchema().items(new Schema<>().$ref("ApiError")));
        problem.setRequired(List.of("status", "title", "code", "detail"));
        return problem;
    }

    /** Their {@code $ref}s. */
    private static Set<String> requestBodiesIn(OpenAPI api) {
        return api.getPaths().values().stream()
                .flatMap(path -> path.readOperations().stream())
                .map(Operation::getRequestBody)
                .filter(Objects::nonNull)
                .flatMap(body -> body.getContent().values().stream())
                .map(MediaType::getSchema)
                .filter(Objects::nonNull)
                .map(schema -> schema.get$ref())
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
    }

    /** Springdoc lets a {@code @Nullable} field be null, but it does not say that the other fields are required. */
    private static void requireFieldsThatAreNeverNull(Schema<?> schema) {
        if (schema.getProperties() != null) {
            schema.setRequired(schema.getProperties().keySet().stream()
                    .filter(name ->
                            !mayBeNull(requireNonNull(schema.getProperties().get(name))))
                    .toList());
        }
    }

    private static boolean mayBeNull(Schema<?> field) {
        return (field.getTypes() != null && field.getTypes().contains("null"))
                || (field.getOneOf() != null && field.getOneOf().stream().anyMatch(OpenApiDefaults::mayBeNull));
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
