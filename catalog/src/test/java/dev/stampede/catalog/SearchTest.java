package dev.stampede.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchTest extends TwoInstances {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Alpine running boots | boots ALPINE
            小米 无线 蓝牙耳机   | 小米　耳机
            小米 有线 音箱       | 小米有线音箱
            一只猫               | 猫
            Café Straße Søren    | cafe strasse soren
            Creme brulee         | CRÈME brûlée
            华为（Mate60）       | (Mate60)
            Pura 70              | ＰＵＲＡ70
            Kid’s 𠮷 cup         | kid's 𠮷
            Huawei Mate Pad      | matepad
            Sledgehammer         | geham
            Iron skillet         | skillets
            Spare battery        | Batteries
            Bento box            | bento boxes
            Floor fan            | floor-fan
            Wall clock           | clock, wall
            Reading stool        | “reading stool”
            竹制 蒸笼            | 《蒸笼》，竹制。
            """)
    void everyWordIsFoundHoweverItIsTyped(String name, String typed) {
        A.create(name);

        assertThat(search(typed)).containsExactly(name);
    }

    @Test
    void signsAreNoWildcardsAndEveryWordMustBeThere() {
        Stream.of("Quilt 5%", "Quilt 55", "Quilt a_b", "Quilt a+b*").forEach(A::create);

        assertThat(search("quilt 5%")).containsExactly("Quilt 5%");
        assertThat(search("quilt a_b")).containsExactly("Quilt a_b");
        assertThat(search("quilt *")).containsExactly("Quilt a+b*");
        assertThat(search("quilt pillow")).isEmpty();
    }

    @Test
    void anEditIsFoundAtOnceThroughAnotherInstance() {
        long id = A.create("Kettle");
        assertThat(search("kettle")).containsExactly("Kettle");

        A.edit(id, "description", "It whistles.");
        A.edit(id, "sku", "KT-77");
        A.edit(id, "name", "Boiler");

        assertThat(search("whistles kt-77 boiler")).containsExactly("Boiler");
        assertThat(search("kettle")).isEmpty();
    }

    @Test
    void aVariantsSkuFindsItsParentOnce() {
        assertThat(search("shoes-4")).containsExactly("Trail running shoes 越野跑鞋");
        assertThat(B.call("GET", "/api/admin/products?q=shoes-4&newestFirst=true", "")
                        .each("sku"))
                .containsExactly("SHOES-43", "SHOES-42", "SHOES-41");
    }

    @Test
    void aWordIsNotMadeFromTheEndsOfTwoOthers() {
        assertThat(search("sand")).as("glass and").isEmpty();
        assertThat(search("rumbr")).as("Paper umbrella").isEmpty();
    }

    @Test
    void aRowThatWasInsertedByHandIsFound() {
        assertThat(search("handmade")).isEmpty();
        sql("INSERT INTO products (name, description, price_cents, sku) VALUES ('Handmade', '', 1, 'HAND')");

        assertThat(search("handmade")).containsExactly("Handmade");
    }

    @Test
    void aSearchHasALimit() {
        B.get("/api/products?q=" + "a".repeat(500)).expect(200);
        B.get("/api/products?q=" + "a".repeat(501)).expect(400);
    }

    private static List<String> search(String typed) {
        return B.get("/api/products?q=" + URLEncoder.encode(typed, UTF_8))
                .expect(200)
                .each("name");
    }
}
