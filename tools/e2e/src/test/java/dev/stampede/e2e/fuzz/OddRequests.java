package dev.stampede.e2e.fuzz;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Turns a route's valid request into odd ones: some with one change, and some with two. */
final class OddRequests {

    /** If {@code cause} is not null, the answer must be a 400 that names it. */
    record OddRequest(Request request, String cause) {}

    private record Change(UnaryOperator<Request> apply, String cause) {}

    private final List<Change> changes = new ArrayList<>();
    private final RouteData valid;
    private final Random random;

    OddRequests(Route route, RouteData valid, Random random) {
        this.valid = valid;
        this.random = random;
        OddValues.METHODS.forEach(method -> add(request -> request.withMethod(method)));
        OddValues.HEADERS.forEach(header -> add(request -> request.withHeader(header.name(), header.value())));
        OddValues.QUERIES.forEach(query -> add(request -> request.withQuery(query)));
        for (int i = 0; i < route.segments().size(); i++) {
            if (Route.isVariable(route.segments().get(i))) {
                changePathVariable(i);
            }
        }
        route.query().forEach(this::changeParameter);
        route.fields().forEach(this::changeField);
        if (!route.body().isMissingNode()) {
            OddValues.BODIES.forEach(body -> add(request -> request.withBody(body)));
        }
    }

    /** Always the request without a token and those that must be refused, and this share of the others. */
    List<OddRequest> sample(double share) {
        var requests = new ArrayList<OddRequest>();
        requests.add(new OddRequest(valid.request().withHeader("Authorization", null), null));
        for (Change change : changes) {
            if (change.cause() != null || random.nextDouble() < share) {
                requests.add(new OddRequest(change.apply().apply(valid.request()), change.cause()));
            }
        }
        for (int pairs = requests.size() / 5; pairs > 0; pairs--) {
            requests.add(new OddRequest(withRandomChange(withRandomChange(valid.request())), null));
        }
        return requests;
    }

    private Request withRandomChange(Request request) {
        return changes.get(random.nextInt(changes.size())).apply().apply(request);
    }

    private void changePathVariable(int index) {
        String id = valid.request().segments().get(index);
        Stream.concat(OddValues.URL_PARTS.stream(), Stream.of("", "%20" + id, id + ";a=1", "f".repeat(300)))
                .forEach(value -> add(request -> request.withSegment(index, value)));
    }

    private void changeParameter(String name, JsonNode schema) {
        Stream.concat(OddValues.URL_PARTS.stream(), Stream.of("", "f".repeat(3000)))
                .forEach(value -> add(request -> request.withQuery(name + "=" + value)));
        changes.add(new Change(request -> request.withQuery(name + "[0]=1"), name));
        if (!Route.typeOf(schema).equals("array")) {
            changes.add(new Change(request -> request.withQuery(name + "=0&" + name + "=1"), name));
        }
    }

    private void changeField(String name, JsonNode schema) {
        var values = new ArrayList<>(OddValues.JSON);
        values.add(OddValues.randomText(random));
        values.add("\"" + "x".repeat(6000) + "\"");
        if (schema.path("format").asString("").equals("date-time")) {
            values.addAll(OddValues.TIMES);
        }
        values.forEach(value -> add(withField(name, value)));
        OddValues.UNCLEAR
                .getOrDefault(Route.typeOf(schema), List.of())
                .forEach(value -> changes.add(new Change(withField(name, value), name)));
        String value = valid.fields().getOrDefault(name, "null");
        changes.add(new Change(withField(name, value + ",\"" + name + "\":" + value), name));
    }

    private UnaryOperator<Request> withField(String name, String json) {
        var fields = new HashMap<>(valid.fields());
        fields.put(name, json);
        return request -> request.withBody(Request.json(fields));
    }

    private void add(UnaryOperator<Request> change) {
        changes.add(new Change(change, null));
    }
}
