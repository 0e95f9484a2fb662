package dev.stampede.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest extends TwoInstances {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            POST  | /api/admin/products   | {}                                        | priceCents is required
            PATCH | /api/admin/products/1 | {"priceCents":0}                          | priceCents
            PATCH | /api/admin/products/1 | {"onSale":"perhaps"}                      | onSale
            PATCH | /api/admin/products/1 | {"imageUrl":"javascript:x"}               | imageUrl
            POST  | /api/admin/ads        | {"title":" ","imageUrl":"/a"}             | title
            POST  | /api/admin/products   | {"name":"\\u0000","priceCents":1}         | name must have a visible
            PATCH | /api/admin/products/1 | {"name":"\\u200b"}                        | name must have a visible
            PATCH | /api/admin/ads/1      | {"title":"\\u0000"}                       | title must have a visible
            POST  | /api/admin/ads        | {"title":"a"}                             | imageUrl is required
            PATCH | /api/admin/ads/1      | {"linkUrl":"//example.org"}               | linkUrl
            PATCH | /api/admin/ads/1      | {"linkUrl":"/\\\\example.org"}            | linkUrl
            PATCH | /api/admin/ads/1      | {"position":"Top left"}                   | position
            PATCH | /api/admin/ads/1      | {"startsAt":"tomorrow"}                   | startsAt
            PATCH | /api/admin/ads/1      | {"endsAt":"+10000-01-01T00:00:00Z"}       | endsAt
            POST  | /internal/offers      | [1,null]                                  | product ids
            POST  | /internal/active-accounts | {"epochDay":999999,"accountIds":[]}   | epochDay
            GET   | /api/ads?cursor=x                       | '' | cursor
            GET   | /api/products/best-sellers?limit=201    | '' | limit
            GET   | /api/admin/catalog/active-buyers?days=0 | '' | days
            """)
    void badInputIsNamed(String method, String path, String body, String cause) {
        assertThat(A.call(method, path, body).expect(400).text("detail")).contains(cause);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"/api/admin/products", "/api/admin/ads", "/api/admin/catalog/active-buyers", "/internal/offers"})
    void aVisitorIsKeptOut(String path) {
        A.get(path).expect(401);
    }

    @Test
    void anEditWithoutFieldsChangesNothing() {
        long id = A.create("Unchanged");

        assertThat(A.call("PATCH", "/api/admin/products/" + id, "{}")
                        .expect(200)
                        .text("name"))
                .isEqualTo("Unchanged");
    }

    @Test
    void editingWhatDoesNotExistIsNotFound() {
        A.editLater(987_654_321, "name", "x").join().expect(404);
        A.call("PATCH", "/api/admin/ads/987654321", "{}").expect(404);
    }
}
