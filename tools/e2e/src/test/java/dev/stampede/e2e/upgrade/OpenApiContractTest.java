package dev.stampede.e2e.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

class OpenApiContractTest {

    private static final String DOCUMENT = """
            {"paths": {"/sales/{saleId}": {"post": {
                "parameters": [{"in": "path", "name": "saleId"}, {"in": "query", "name": "limit"}],
                "requestBody": {"content": {"application/json": {"schema": {"properties": {"wait": {}}}}}},
                "responses": {"202": {"content": {"application/json": {"schema": {
                    "properties": {"tickets": {"items": {"$ref": "#/components/schemas/Ticket"}}}}}}}}}}},
             "components": {"schemas": {"Ticket": {"properties": {
                "position": {"type": ["integer", "null"]},
                "orderId": {"type": "string"},
                "status": {"enum": ["waiting", "left"]},
                "previous": {"$ref": "#/components/schemas/Ticket"}}}}}}""";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /sales   | /drops   | post /sales/{}
            post     | put      | post /sales/{}
            limit    | size     | post /sales/{} query limit
            query    | header   | post /sales/{} query limit
            "wait"   | "queue"  | post /sales/{} request body.wait
            202      | 200      | post /sales/{} 202
            position | place    | post /sales/{} 202 body.tickets[].position
            integer  | number   | post /sales/{} 202 body.tickets[].position: integer
            string   | integer  | post /sales/{} 202 body.tickets[].orderId: string
            left     | gone     | post /sales/{} 202 body.tickets[].status = "left"
            """)
    void whatIsGoneIsNamed(String before, String after, String missing) {
        assertThat(missingFrom(DOCUMENT.replace(before, after))).contains(missing);
    }

    @Test
    void additionsAndNamesThatNoClientSeesAreNoLoss() {
        String newer = DOCUMENT.replace("Ticket", "TicketView")
                .replace("saleId", "id")
                .replace("\"wait\": {}", "\"wait\": {}, \"invitation\": {}");

        assertThat(missingFrom(newer)).isEmpty();
    }

    private static List<String> missingFrom(String newer) {
        var json = new JsonMapper();
        return new OpenApiContract(json.readTree(DOCUMENT)).missingFrom(new OpenApiContract(json.readTree(newer)));
    }
}
