package dev.stampede.seckill;

import dev.stampede.common.api.IdempotencyKey;
import dev.stampede.contracts.error.ErrorCode;
import dev.stampede.contracts.error.Problem;
import dev.stampede.contracts.purchase.PurchaseRequest;
import dev.stampede.contracts.purchase.Ticket;
import io.swagger.v3.core.converter.ModelConverters;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.PathItem;
import io.swagger.v3.oas.models.media.ArraySchema;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.NumberSchema;
import io.swagger.v3.oas.models.media.ObjectSchema;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.parameters.HeaderParameter;
import io.swagger.v3.oas.models.parameters.Parameter;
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

/** Describes in OpenAPI the routes that the gateway serves by itself, because the gateway has no springdoc. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
class GatewayRoutesDescription implements OpenApiCustomizer {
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
        api.path("/api/sales/{id}/purchases", new PathItem().post(purchase(api)));
        api.path("/api/sales/events", new PathItem().get(watchTimetable()));
        api.path("/api/sales/{id}/events", new PathItem().get(watchSale()));
        api.path("/api/sales/{id}/tickets/events", new PathItem().get(watchTickets()));
        api.path("/api/admin/usage", new PathItem().get(measureUsage()));
    }

    private static Operation purchase(OpenAPI api) {
        var accepted = new ApiResponse()
                .description("The ticket. A key that has already succeeded gets that ticket as it is now.")
                .content(json(api, Ticket.class));
        var responses = new ApiResponses().addApiResponse("202", accepted);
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
        return new Operation()
                .operationId("purchase")
                .addTagsItem("Sales")
                .summary("Buy")
                .description("With `wait`, a buyer for whom there is no unit joins the line. "
                        + "limit_reached and sold_out come with the buyer's latest `tickets`, if they have any.")
                .addParametersItem(saleId())
                .addParametersItem(
                        new HeaderParameter().name(IdempotencyKey.HEADER).schema(new StringSchema()))
                .requestBody(new RequestBody().content(json(api, PurchaseRequest.class)))
                .responses(responses);
    }

    private static Operation watchTimetable() {
        return eventStream("Events named `timetable`, each with `{\"version\":…}`. Read `/api/sales` after each.")
                .operationId("watchTimetable")
                .summary("A notice now, and whenever the timetable changes");
    }

    private static Operation watchSale() {
        return eventStream(
                        "Events named `sale`, each with the sale, and `stale` while it cannot be read. With a token, also those of `…/tickets/events`.")
                .addParametersItem(saleId())
                .operationId("watchSale")
                .summary("A sale and the caller's tickets in it, now and whenever they change");
    }

    private static Operation watchTickets() {
        return eventStream("Events named `tickets`, each with `{\"items\":[…]}`: the caller's latest 20 tickets.")
                .addParametersItem(saleId())
                .operationId("watchTickets")
                .summary("The caller's tickets in a sale, now and whenever they change");
    }

    private static Operation eventStream(String events) {
        var stream = new ApiResponse().description(events).content(content("text/event-stream", new StringSchema()));
        return new Operation()
                .addTagsItem("Sales")
                .description(
                        "Server-sent events. The stream ends within five minutes; connect again, and nothing is missed.")
                .responses(new ApiResponses().addApiResponse("200", stream));
    }

    private static Operation measureUsage() {
        var process =
                new ObjectSchema().addProperty("name", new StringSchema()).addProperty("cores", new NumberSchema());
        var list = new ObjectSchema().addProperty("items", new ArraySchema().items(process));
        var usage = new ApiResponse()
                .description("`cores` is 1 for a process that kept one core busy.")
                .content(content("application/json", list));
        return new Operation()
                .operationId("measureUsage")
                .addTagsItem("Admin")
                .summary("How busy the processes on the purchase path are")
                .description("Measured over the next second. A process that does not answer is left out.")
                .responses(new ApiResponses().addApiResponse("200", usage));
    }

    private static Parameter saleId() {
        return new PathParameter().name("id").schema(new StringSchema());
    }

    private static Content json(OpenAPI api, Class<?> type) {
        ModelConverters.getInstance(true).read(type).forEach(api::schema);
        return content("application/json", new Schema<>().$ref(type.getSimpleName()));
    }

    private static Content content(String mediaType, Schema<?> schema) {
        return new Content().addMediaType(mediaType, new MediaType().schema(schema));
    }
}
