package dev.stampede.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.common.catalog.Uploads;
import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every SKU here starts with "CSV-". */
class ImportTest extends TwoInstances {

    private static final String HEADINGS = "sku,name,price,stock\n";

    @AfterEach
    void deleteTheProducts() {
        sql("DELETE FROM products WHERE sku LIKE 'CSV-%'");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sku,name,price,stock\nCSV-1,\"Tea, green 绿茶\",1299.50,1200",
                "\uFEFF\"SKU\";\"Name\";\"Price\";\"Stock\"\r\nCSV-1;Tea, green 绿茶;1.299,50 ¥;1 200\r\n;;;\r\n",
                "Autumn list\t\t\t\n\n Stock \tPrice (¥)\tNAME\tsku\n1200.0\t￥１，２９９．５\t Tea, green 绿茶\u00a0\tCSV-1 \n",
                "sep=,\rsku,name,price,stock,notes,\r\rCSV-1,\"Tea, green 绿茶\",\"CN¥1,299.50\",\"1,200\",mine,\r"
            })
    void aFileAsSpreadsheetsSaveItGivesTheSameProduct(String file) {
        assertThat(upload("", file).expect(200).number("created")).isEqualTo(1);

        assertThat(sql("SELECT CONCAT(name, '|', price_cents) FROM products WHERE sku = 'CSV-1'"))
                .containsExactly("Tea, green 绿茶|129950");
        assertThat(ORDER.stock).containsEntry(idOf("CSV-1"), 1200L);
    }

    @Test
    void anImportUpdatesBySkuAndLeavesWhatItDoesNotName() {
        upload(
                        "",
                        "sku,name,price,stock,description,variant_of,option\nCSV-42,Shoe,9,3,Light,csv-0,EU 42\nCSV-0,Shoe,9,0,,,")
                .expect(200);
        long size = idOf("CSV-42");
        assertThat(B.exactPrice(size)).isEqualTo(900);
        String update = "sku,name,price,stock,option\ncsv-42,SHOE,8,\nCSV-43,Shoe,8,1";

        var preview = upload("?dryRun=true", update).expect(200);
        assertThat(List.of(preview.number("created"), preview.number("updated"), B.exactPrice(size)))
                .containsExactly(1L, 1L, 900L);
        upload("?dryrun=true", update).expect(400);
        upload("", update).expect(200);

        assertThat(B.exactPrice(size)).isEqualTo(800);
        var product = A.product(size);
        assertThat(Stream.of("name", "description", "option", "variantOf").map(product::text))
                .containsExactly("SHOE", "Light", "EU 42", "" + idOf("CSV-0"));
        assertThat(ORDER.stock).containsEntry(size, 3L);
        assertThat(ORDER.renamed).contains(size);
    }

    @Test
    void everyBadRowIsNamedAndNothingChanges() {
        String file = "Title\n\n" + HEADINGS.replace(',', ';')
                + "CSV-1;Good;1;1\nCSV-2;;1.299;-1\ncsv-1;Again;$5;1.5\nCSV-3;Stray;1;1;cell\ncsv-1;Twice;1;1\nCSV-4;Free;0;1\nCSV-5;\"Open;1;1\n";

        assertThat(errorsOf(file))
                .containsExactly("5 name", "5 price", "5 stock", "6 price", "6 stock", "7 ", "8 sku", "9 price", "10 ");
        assertThat(sql("SELECT id FROM products WHERE sku LIKE 'CSV-%'")).isEmpty();
    }

    @Test
    void aParentMustExistAndBeNoVariant() {
        String file =
                "sku,name,price,stock,variant_of\nCSV-1,A,1,1,CSV-9\nCSV-2,B,1,1,SHOES-41\nSHOES,C,1,1,TEA\nCSV-3,D,1,1,CSV-3";

        assertThat(errorsOf(file)).containsOnly("2 variant_of", "3 variant_of", "4 variant_of", "5 variant_of");
    }

    @Test
    void aFileThatCouldBeMisreadIsToldWhy() {
        for (String charset : List.of("GBK", "UTF-16")) {
            byte[] file = (HEADINGS + "CSV-1,绿茶,1,1").getBytes(Charset.forName(charset));
            assertThat(A.upload(Uploads.IMPORT_PATH, file).expect(400).text("detail"))
                    .contains("not UTF-8");
        }
        assertThat(errorsOf("sku,name,name,stock\n")).containsExactly("1 name", "1 price");
        assertThat(errorsOf("sku,name,Price (cents),stock\n")).containsExactly("1 price");
        assertThat(errorsOf(HEADINGS + "6.90123E+12,A,1,1")).containsExactly("2 sku");
        assertThat(upload("", "").expect(400).text("detail")).contains("headings");
    }

    @Test
    void anExportOfSeveralPagesImportsAgainUnchangedAndHoldsNoFormula() {
        String rows = IntStream.range(0, 600)
                .mapToObj(n -> "CSV-" + n + ",=1+" + n + ",0.5," + n + ",\"Two\nlines\"\n")
                .collect(joining());
        upload("", "sku,name,price,stock,description\n" + rows).expect(200);
        B.product(idOf("CSV-599")).expect(200);
        byte[] exported = B.download("/api/admin/products/export").body();

        assertThat(new String(exported, UTF_8))
                .contains("\r\nCSV-599,'=1+599,0.50,599,\"Two\nlines\",,,\r\n", "SHOES,EU 42\r\n");
        assertThat(A.upload(Uploads.IMPORT_PATH, exported).expect(200).number("created"))
                .isZero();
        assertThat(B.download("/api/admin/products/export").body()).isEqualTo(exported);
    }

    @Test
    void aFileOfMoreThan100000ProductsIsRefused() {
        String rows = IntStream.rangeClosed(0, 100_000)
                .mapToObj(n -> "CSV-" + n + ",A,1,\n")
                .collect(joining());

        assertThat(errorsOf(HEADINGS + rows)).containsExactly("100002 ");
    }

    private static Instance.Answer upload(String query, String file) {
        return A.upload(Uploads.IMPORT_PATH + query, file.getBytes(UTF_8));
    }

    private static List<String> errorsOf(String file) {
        return upload("", file)
                .expect(400)
                .body()
                .path("errors")
                .valueStream()
                .map(error ->
                        error.path("row").asInt() + " " + error.path("column").asString(""))
                .toList();
    }

    private static long idOf(String sku) {
        return Long.parseLong(sql("SELECT id FROM products WHERE sku = ?", sku).getFirst());
    }
}
