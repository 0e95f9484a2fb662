package dev.stampede.seckill.purchase;

import dev.stampede.common.api.IdempotencyKey;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.Problem;
import dev.stampede.contracts.purchase.PurchaseRequest;
import dev.stampede.contracts.purchase.Ticket;
import io.swagger.v3.core.converter.ModelConverters;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.PathItem;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.parameters.HeaderParameter;
import io.swagger.v3.oas.models.parameters.PathParameter;
import io.swagger.v3.oas.models.parameters.RequestBody;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.responses.ApiResponses;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Describes the purchase route in OpenAPI. The gateway serves it without a controller, so springdoc cannot find it. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
class PurchaseDescription implements OpenApiCustomizer {
    private static final List<ErrorCode> REFUSALS = List.of(
            ErrorCode.UNKNOWN_SALE,
            ErrorCode.NOT_STARTED,
            ErrorCode.ENDED,
            ErrorCode.LIMIT_REACHED,
            ErrorCode.NOT_ENOUGH_STOCK,
            ErrorCode.SOLD_OUT,
            ErrorCode.LINE_FULL,
            ErrorCode.KEY_REUSED,
            ErrorCode.LOADING,
            ErrorCode.BACKLOGGED,
            ErrorCode.OVERLOADED,
            ErrorCode.OUTCOME_UNKNOWN);

    @Override
    public void customise(OpenAPI api) {
        var responses = new ApiResponses()
                .addApiResponse(
                        "202",
                        new ApiResponse()
                                .description(
                                        "The ticket. A key that has already succeeded gets that ticket as it is now.")
                                .content(json(api, Ticket.class)));
        REFUSALS.stream()
                .map(ErrorCode::problem)
                .collect(Collectors.groupingBy(
                        Problem::status,
                        TreeMap::new,
                        Collectors.mapping(
                                problem -> "- `" + problem.code().wireName() + "`: " + problem.detail(),
                                Collectors.joining("\n"))))
                .forEach((status, codes) ->
                        responses.addApiResponse(status.toString(), new ApiResponse().description(codes)));
        var purchase = new Operation()
                .operationId("purchase")
                .addTagsItem("Sales")
                .summary("Buy")
                .description("With `wait`, a buyer for whom there is no unit joins the line. "
                        + "limit_reached and sold_out come with the buyer's latest `tickets`, if they have any.")
                .addParametersItem(new PathParameter().name("id").schema(new StringSchema()))
                .addParametersItem(
                        new HeaderParameter().name(IdempotencyKey.HEADER).schema(new StringSchema()))
                .requestBody(new RequestBody().content(json(api, PurchaseRequest.class)))
                .responses(responses);
        api.path("/api/sales/{id}/purchases", new PathItem().post(purchase));
    }

    private static Content json(OpenAPI api, Class<?> type) {
        ModelConverters.getInstance(true).read(type).forEach(api::schema);
        return new Content()
                .addMediaType("application/json", new MediaType().schema(new Schema<>().$ref(type.getSimpleName())));
    }
}
