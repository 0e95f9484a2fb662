package dev.stampede.e2e.shop;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpResponse;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** What the shop said. */
public record Answer(HttpResponse<String> response) {

    public int status() {
        return response.statusCode();
    }

    public JsonNode body() {
        return Client.JSON.readTree(response.body());
    }

    public String text(String field) {
        return body().path(field).asString();
    }

    public int number(String field) {
        return body().path(field).asInt();
    }

    /** One field of every object in a list. */
    public List<String> each(String list, String field) {
        return body().path(list)
                .valueStream()
                .map(item -> item.path(field).asString())
                .toList();
    }

    public String header(String name) {
        return response.headers().firstValue(name).orElse(null);
    }

    public boolean accepted() {
        return status() == 202;
    }

    boolean isFinal() {
        return status() != 429 && status() != 503;
    }

    public Answer expect(int status) {
        assertThat(status()).as(toString()).isEqualTo(status);
        return this;
    }

    /** Checks everything that the API promises of an error. */
    public Answer expectProblem(int status, String code, String... detailParts) {
        expect(status);
        assertThat(header("Content-Type")).startsWith("application/problem+json");
        assertThat(text("code")).isEqualTo(code);
        assertThat(number("status")).isEqualTo(status);
        assertThat(text("detail")).isNotBlank();
        Stream.of(detailParts).forEach(part -> assertThat(text("detail")).containsIgnoringCase(part));
        if (status == 401) {
            assertThat(header("WWW-Authenticate")).startsWith("Bearer");
        }
        if (!isFinal()) {
            assertThat(Integer.parseInt(header("Retry-After"))).isPositive();
        }
        return this;
    }

    @Override
    public String toString() {
        return response + " " + response.body();
    }
}
