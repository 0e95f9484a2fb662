package dev.stampede.seckill.ticket;

import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.PathItem;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.parameters.PathParameter;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.responses.ApiResponses;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** Describes the stream of tickets in OpenAPI. The gateway serves it, and has no springdoc of its own. */
@Component
@Order(Ordered.HIGHEST_PRECEDENCE)
class EventsDescription implements OpenApiCustomizer {

    @Override
    public void customise(OpenAPI api) {
        var stream = new ApiResponse()
                .description("Events named `tickets`, each with `{\"items\":[…]}`: the caller's latest 20 tickets.")
                .content(new Content().addMediaType("text/event-stream", new MediaType().schema(new StringSchema())));
        var events = new Operation()
                .operationId("watchTickets")
                .addTagsItem("Sales")
                .summary("The caller's tickets in a sale, now and whenever they change")
                .description(
                        "Server-sent events. The stream ends after five minutes; connect again, and nothing is missed.")
                .addParametersItem(new PathParameter().name("id").schema(new StringSchema()))
                .responses(new ApiResponses().addApiResponse("200", stream));
        api.path("/api/sales/{id}/tickets/events", new PathItem().get(events));
    }
}
