package dev.stampede.cli.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A line of bash stands in for the load tool. */
@Timeout(120)
class CrowdServerTest {
    private static final String CREDENTIAL = "the credential that the gateway has";
    private static final String CROWD = "{\"buyers\":101,\"stock\":5,\"seconds\":10}";
    private static final String NEVER_ENDS = "echo $$; exec sleep 600";

    @AutoClose
    private final HttpClient http = HttpClient.newHttpClient();

    @AutoClose
    private CrowdServer server;

    private volatile Instant now = Instant.EPOCH;
    private Duration timeLimit = Duration.ofMinutes(10);

    @Test
    void aCrowdRunsTheToolAndShowsItsSaleAndOutput() throws Exception {
        serve("echo \"$*\"; " + progress(""));
        assertThat(latest().path("state").asString()).isEqualTo("idle");

        var reply = post(CROWD);

        assertThat(reply.statusCode()).isEqualTo(202);
        assertThat(json(reply).path("state").asString()).isEqualTo("running");
        JsonNode run = awaitState("passed");
        assertThat(run.path("saleId").asString()).isEqualTo("42");
        assertThat(run.at("/output/0").asString()).isEqualTo("--visitors=101 --stock=5 --arrive-over=10");
    }

    @Test
    void aFaultBringsItsOwnCrowdAndTheNextWaitsUntilItHasHealed(@TempDir Path folder) throws Exception {
        Path healed = folder.resolve("healed");
        serve("read fault; echo \"$fault $*\"; until [ -e '" + healed + "' ]; do sleep 0.1; done; "
                + progress("{\"kind\":\"kill-order\",\"endedAt\":\"2030-01-01T00:00:00Z\"}")
                + "; read fault; echo $fault");

        assertThat(inject("kill-order").statusCode()).isEqualTo(202);
        expectProblem(inject("wipe-redis"), 409, "fault_under_way");
        Files.createFile(healed);
        await().until(this::latest, run -> run.path("takesFault").asBoolean());
        assertThat(inject("stall-mysql").statusCode()).isEqualTo(202);

        assertThat(awaitState("passed").path("output").valueStream().map(JsonNode::asString))
                .containsExactly(
                        "kill-order --visitors=1000 --stock=800 --arrive-over=2 --click-within=40", "stall-mysql");
    }

    @Test
    void aFaultThatIsUnknownOrNotFromTheGatewayStartsNothing() throws Exception {
        serve(NEVER_ENDS);

        assertThat(expectProblem(inject("kill-auth"), 404, "not_found")
                        .path("detail")
                        .asString())
                .contains("kill-order, kill-seckill");
        expectProblem(send(request("/api/admin/faults/kill-order").POST(BodyPublishers.noBody())), 403, "forbidden");
        assertThat(latest().path("state").asString()).isEqualTo("idle");
    }

    @Test
    void aFailedRunKeepsItsLastFortyLinesAndLetsTheNextStart() throws Exception {
        serve("seq 100; exit 1");
        post(CROWD);

        JsonNode output = awaitState("failed").path("output");

        assertThat(output.valueStream().map(JsonNode::asInt))
                .containsExactlyElementsOf(
                        IntStream.rangeClosed(61, 100).boxed().toList());
        assertThat(post(CROWD).statusCode()).isEqualTo(202);
    }

    @Test
    void ofCrowdsAskedForTogetherOnlyOneStarts() throws Exception {
        serve(NEVER_ENDS);

        var replies = IntStream.range(0, 8)
                .mapToObj(_ -> http.sendAsync(postRequest(CROWD).build(), BodyHandlers.ofString()))
                .toList()
                .stream()
                .map(reply -> reply.join())
                .toList();

        assertThat(replies)
                .filteredOn(reply -> reply.statusCode() != 202)
                .hasSize(7)
                .allSatisfy(reply -> expectProblem(reply, 409, "crowd_running"));
    }

    @Test
    void aRunIsStoppedAtItsTimeLimit() throws Exception {
        timeLimit = Duration.ofMillis(1);
        serve(NEVER_ENDS);

        post(CROWD);

        assertThat(awaitState("failed").path("saleId").isNull()).isTrue();
    }

    @Test
    void stoppingTheServerStopsTheTool() throws Exception {
        serve(NEVER_ENDS);
        post(CROWD);
        JsonNode run = await().until(this::latest, it -> !it.path("output").isEmpty());
        ProcessHandle tool = ProcessHandle.of(run.at("/output/0").asLong()).orElseThrow();

        server.close();

        assertThat(tool.onExit().get().isAlive()).isFalse();
    }

    @Test
    void aRunIsForgottenAnHourAfterItEnds() throws Exception {
        serve("true");
        post(CROWD);
        awaitState("passed");

        now = Instant.EPOCH.plus(Duration.ofMinutes(59));
        assertThat(latest().path("state").asString()).isEqualTo("passed");
        now = Instant.EPOCH.plus(Duration.ofMinutes(60));
        assertThat(latest().path("state").asString()).isEqualTo("idle");
    }

    @Test
    void aToolThatCannotStartIsAnErrorAndBlocksNothing() throws Exception {
        serve(List.of("/no/such/java"));

        expectProblem(post(CROWD), 500, "internal_error");

        assertThat(latest().path("state").asString()).isEqualTo("idle");
    }

    @Test
    void withoutTheCredentialNothingIsShownOrStarted() throws Exception {
        serve(NEVER_ENDS);

        expectProblem(send(request("/api/admin/crowd")), 403, "forbidden");
        expectProblem(send(postRequest(CROWD).setHeader(CrowdServer.CREDENTIAL_HEADER, "another")), 403, "forbidden");

        assertThat(latest().path("state").asString()).isEqualTo("idle");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"buyers":50001,"stock":1,"seconds":1}       | buyers must be less than or equal to 20000.
            {"buyers":1,"stock":2001,"seconds":0}        | seconds must be greater than or equal to 1. stock must be less than or equal to 2000.
            {"buyers":1,"stock":null,"seconds":61}       | seconds must be less than or equal to 60. stock is required.
            {"buyers":1.5,"stock":1,"seconds":1}         | buyers must be a whole number.
            {"buyers":"many","stock":1,"seconds":1}      | buyers must be a whole number.
            {"buyers":9999999999,"stock":1,"seconds":1}  | buyers is out of range.
            {"buyers":1,"stock":1,"seconds":1,"url":"x"} | url is not a field here.
            []                                           | The body must be one JSON object.
            {"buyers":                                   | The body is not valid JSON:
            null                                         | The request needs a JSON object as its body.
            ''                                           | The request needs a JSON object as its body.
            """)
    void aBadBodyIsExplainedAndStartsNothing(String body, String detail) throws Exception {
        serve(NEVER_ENDS);

        JsonNode problem = expectProblem(post(body), 400, "invalid_request");

        assertThat(problem.path("detail").asString()).startsWith(detail);
        assertThat(latest().path("state").asString()).isEqualTo("idle");
    }

    @Test
    void eachMistakeHasACodeAndItsArguments() throws Exception {
        serve(NEVER_ENDS);

        JsonNode errors = json(post("{\"buyers\":50001,\"seconds\":0}")).path("errors");

        assertThat(errors).isEqualTo(JsonMapper.shared().readTree("""
                [{"field": "buyers", "code": "too_big", "args": {"max": 20000}},
                 {"field": "seconds", "code": "too_small", "args": {"min": 1}},
                 {"field": "stock", "code": "required", "args": {}}]"""));
    }

    @Test
    void otherTypesMethodsAndPathsAreRefused() throws Exception {
        serve(NEVER_ENDS);

        expectProblem(send(postRequest(CROWD).setHeader("Content-Type", "text/plain")), 415, "invalid_request");
        expectProblem(send(crowdRequest().DELETE()), 405, "invalid_request");
        expectProblem(send(request("/api/admin/crowd/1")), 404, "not_found");
    }

    @Test
    void theOpenApiDocumentHasTheRealBoundsAndFields() throws Exception {
        serve("true");

        JsonNode schemas = json(send(request("/v3/api-docs"))).at("/components/schemas");

        assertThat(schemas.path("NewCrowd").findValuesAsString("maximum"))
                .map(Integer::valueOf)
                .containsExactly(NewCrowd.MAX_BUYERS, NewCrowd.MAX_STOCK, NewCrowd.MAX_SECONDS);
        assertThat(schemas.at("/CrowdRun/properties").propertyNames())
                .containsExactlyInAnyOrderElementsOf(latest().propertyNames());
    }

    /** A command that prints the progress of a crowd in sale 42. */
    private static String progress(String fault) {
        return "echo '{\"saleId\":\"42\",\"told\":{\"won\":0,\"inLine\":0,\"tryAgain\":0},\"faults\":[" + fault
                + "],\"checking\":false}'";
    }

    private HttpResponse<String> inject(String fault) throws Exception {
        return send(request("/api/admin/faults/" + fault)
                .header(CrowdServer.CREDENTIAL_HEADER, CREDENTIAL)
                .POST(BodyPublishers.noBody()));
    }

    private void serve(String script) throws IOException {
        serve(List.of("bash", "-c", script, "load"));
    }

    private void serve(List<String> tool) throws IOException {
        var runner = new CrowdRunner(tool, timeLimit, () -> now);
        server = new CrowdServer(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), CREDENTIAL, runner);
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.port() + path));
    }

    private HttpRequest.Builder crowdRequest() {
        return request("/api/admin/crowd").header(CrowdServer.CREDENTIAL_HEADER, CREDENTIAL);
    }

    private HttpRequest.Builder postRequest(String body) {
        return crowdRequest().header("Content-Type", "application/json").POST(BodyPublishers.ofString(body));
    }

    private HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
        return http.send(request.build(), BodyHandlers.ofString());
    }

    private HttpResponse<String> post(String body) throws Exception {
        return send(postRequest(body));
    }

    private JsonNode latest() throws Exception {
        return json(send(crowdRequest()));
    }

    private JsonNode awaitState(String state) {
        return await().atMost(Duration.ofMinutes(1))
                .until(this::latest, run -> run.path("state").asString().equals(state));
    }

    private static JsonNode expectProblem(HttpResponse<String> reply, int status, String code) {
        assertThat(reply.statusCode()).isEqualTo(status);
        assertThat(reply.headers().firstValue("Content-Type")).hasValue("application/problem+json");
        assertThat(json(reply).path("code").asString()).isEqualTo(code);
        assertThat(json(reply).at("/errors/0").has("code")).isEqualTo(status != 404 && status != 405);
        return json(reply);
    }

    private static JsonNode json(HttpResponse<String> reply) {
        return JsonMapper.shared().readTree(reply.body());
    }
}
