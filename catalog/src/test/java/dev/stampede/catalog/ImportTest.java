package dev.stampede.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.contracts.catalog.Offer;
import dev.stampede.contracts.catalog.Uploads;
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
                "SKU,商品名称,价格（元）,库存件数\nCSV-1, \"Tea, green 绿茶\" ,1299.50,1200",
                "sku\tnotes\tname\tprice\tstock\n\"CSV-1\"\t\t\"Tea, green 绿茶\"\t1299.5\t1200",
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
        String update = "sku,name,price,stock,option\ncsv-42,SHOE,8,,\nCSV-43,Shoe,8,1";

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
                .containsExactly("5 price", "5 stock", "6 price", "6 stock", "7 ", "8 sku", "9 price", "10 ");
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
        assertThat(errorsOf("sku,name,name,stock\n")).containsExactly("1 name");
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
                .contains("\r\nCSV-599,'=1+599,0.50,599,\"Two\nlines\",,,,599,", "SHOES,EU 42,200,");
        var again = A.upload(Uploads.IMPORT_PATH, exported).expect(200);
        assertThat(List.of(again.number("created"), again.number("changed"))).containsOnly(0L);
        assertThat(B.download("/api/admin/products/export").body()).isEqualTo(exported);
    }

    @Test
    void aFileOfMoreThan100000ProductsIsRefused() {
        String rows = IntStream.rangeClosed(0, 100_000)
                .mapToObj(n -> "CSV-" + n + ",A,1,\n")
                .collect(joining());

        assertThat(errorsOf(HEADINGS + rows)).containsExactly("100002 ");
    }

    @Test
    void aNewPriceInAnExportDoesNotBringSoldUnitsBack() {
        long id = productWithStock("5");
        String file = exportOf("CSV-1");
        ORDER.sell(id, 5);

        upload("", file.replace(",9.00,", ",8.00,")).expect(200);

        assertThat(B.exactPrice(id)).isEqualTo(800);
        assertThat(ORDER.stock).containsEntry(id, 0L);
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 20})
    void anEditedStockThatHasMovedRefusesTheFile(int edited) {
        long id = productWithStock("5");
        String file = exportOf("CSV-1").replace(",9.00,5,", ",8.00," + edited + ",");
        ORDER.sell(id, 2);

        assertThat(upload("", file).expect(400).text("detail")).contains("Row 2", "was 5", "3 now");

        assertThat(B.exactPrice(id)).isEqualTo(900);
        assertThat(ORDER.stock).containsEntry(id, 3L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0"})
    void theSameFileAddsItsUnitsOnceEvenAfterTheyAreSold(String firstStock) {
        long id = productWithStock(firstStock);
        String file = exportOf("CSV-1").replace(",9.00," + firstStock + ",", ",9.00,5,");

        assertThat(upload("", file).expect(200).number("changed")).isEqualTo(1);
        assertThat(upload("", file).expect(200).number("changed")).isZero();
        assertThat(ORDER.stock).containsEntry(id, 5L);
        ORDER.sell(id, 5);

        assertThat(errorsOf(file)).containsExactly("2 stock");
        assertThat(ORDER.stock).containsEntry(id, 0L);
    }

    @Test
    void theSameFileOnTwoInstancesAtOnceAddsItsUnitsOnce() {
        long id = productWithStock("5");
        String file = exportOf("CSV-1").replace(",9.00,5,", ",9.00,20,");
        A.mysql.holdRepliesTo("INSERT INTO outbox");
        var first = A.callLater("POST", Uploads.IMPORT_PATH, file);
        soon().until(() -> A.mysql.heldReplies() == 1);
        var second = B.callLater("POST", Uploads.IMPORT_PATH, file);
        soon().until(() -> B.mysql.count("UPDATE imported") == 1);

        A.mysql.restore();

        assertThat(Stream.of(first, second).map(it -> it.join().expect(200).number("changed")))
                .containsExactly(1L, 0L);
        assertThat(ORDER.stock).containsEntry(id, 20L);
    }

    @Test
    void unitsThatAreSoldJustAfterTheCheckStaySold() {
        long id = productWithStock("5");
        String file = exportOf("CSV-1").replace(",9.00,5,", ",9.00,20,");

        ORDER.afterRead.set(() -> ORDER.sell(id, 2));
        upload("", file).expect(200);
        assertThat(ORDER.stock).containsEntry(id, 18L);

        ORDER.afterRead.set(() -> ORDER.sell(id, 1));
        A.edit(id, "stock", 30);
        assertThat(ORDER.stock).containsEntry(id, 29L);
    }

    @Test
    void whileOrderIsDownAPriceCanChangeAndAStockCannot() {
        long id = productWithStock("5");
        String file = exportOf("CSV-1");
        ORDER.down = true;

        upload("", file.replace(",9.00,5,", ",7.00,6,")).expect(503);
        assertThat(B.exactPrice(id)).isEqualTo(900);
        upload("", file.replace(",9.00,5,", ",8.00,5,")).expect(200);
        assertThat(B.exactPrice(id)).isEqualTo(800);
    }

    @Test
    void aStockThatWasNeverSetIsExportedAsEmptyAndStaysUnset() {
        long id = productWithStock("");
        String file = exportOf("CSV-1");

        upload("", file).expect(200);

        assertThat(file).endsWith("\nCSV-1,Tea,9.00,,,,,,,");
        assertThat(ORDER.stock).doesNotContainKey(id);
    }

    @Test
    void anEmptyCellChangesNothingAndADashClearsItsField() {
        String headings = "sku,name,price,stock,description,image,variant_of,option\n";
        upload("", headings + "CSV-0,Shoe,9\nCSV-1,Shoe,9,1,Light,/a.png,CSV-0,42")
                .expect(200);
        String before = exportOf("CSV-1");

        upload("", headings + "CSV-1,,,,,,,").expect(200);
        assertThat(exportOf("CSV-1")).isEqualTo(before);

        upload("", headings + "CSV-1,,,,-,-,-,-").expect(200);
        assertThat(exportOf("CSV-1")).contains("CSV-1,Shoe,9.00,1,,,,,1,");
        assertThat(errorsOf(headings + "CSV-1,-,-,-\nCSV-2,,,1"))
                .containsExactly("2 name", "2 price", "2 stock", "3 name", "3 price");
    }

    @Test
    void aRealDashSurvivesAnExportAndAnImport() {
        long id = productWithStock("1");
        A.edit(id, "description", "-");
        String file = exportOf("CSV-1");
        A.edit(id, "description", "Other");

        upload("", file).expect(200);

        assertThat(A.product(id).text("description")).isEqualTo("-");
    }

    @Test
    void thePreviewHasTheOldAndNewValuesOfTheFirst200RowsThatChangeAnything() {
        upload("", "sku,name,price,stock,image\nCSV-0,Cup,1,1\nCSV-1,Tea,9,5,/a.png")
                .expect(200);
        String created =
                IntStream.range(2, 300).mapToObj(n -> "\nCSV-" + n + ",New,1").collect(joining());

        var result = upload("?dryRun=true", "sku,name,price,stock,image\nCSV-0,Cup,1,1\nCSV-1,tea,8.5,7,-" + created)
                .expect(200);

        assertThat(Stream.of("created", "updated", "changed").map(result::number))
                .containsExactly(298L, 2L, 1L);
        assertThat(result.body().path("preview").size()).isEqualTo(200);
        assertThat(result.body()
                        .at("/preview/0/changes")
                        .valueStream()
                        .map(change -> Stream.of("column", "oldValue", "newValue")
                                .map(field -> change.path(field).asString())
                                .collect(joining("|"))))
                .containsExactly("name|Tea|tea", "price|9.00|8.50", "stock|5|7", "image|/a.png|");
        assertThat(ORDER.stock).containsEntry(idOf("CSV-1"), 5L);
    }

    @Test
    void anImporterThatStopsAfterItsCommitLeavesNoOldPrice() {
        long id = productWithStock("");
        awaitSecondDeletes();
        B.exactPrice(id);
        B.mysql.holdRepliesTo("FROM evictions");
        A.mysql.holdRepliesTo("COMMIT");

        var importing = A.callLater("POST", Uploads.IMPORT_PATH, HEADINGS + "CSV-1,,2,");
        soon().until(() -> A.mysql.heldReplies() == 1);

        assertThat(B.exactPrice(id)).isEqualTo(200);
        A.mysql.restore();
        importing.join().expect(200);
    }

    @Test
    void anImportThatMovesASizeChangesTheOffersOfBothParents() {
        String headings = "sku,name,price,stock,variant_of,option\n";
        upload("", headings + "CSV-1,Old,1\nCSV-2,New,1\nCSV-3,Size,1,,CSV-1,42")
                .expect(200);
        List<Long> parents = List.of(idOf("CSV-1"), idOf("CSV-2"));
        assertThat(A.offers(false, parents)).extracting(Offer::variantRequired).containsExactly(true, false);
        ORDER.inSales.add(idOf("CSV-2"));
        assertThat(upload("", headings + "CSV-3,,,,CSV-2").expect(409).text("code"))
                .isEqualTo("product_in_sale");
        ORDER.inSales.clear();

        upload("", headings + "CSV-3,,,,CSV-2").expect(200);

        assertThat(A.offers(false, parents)).extracting(Offer::variantRequired).containsExactly(false, true);
    }

    private static long productWithStock(String stock) {
        upload("", HEADINGS + "CSV-1,Tea,9," + stock).expect(200);
        return idOf("CSV-1");
    }

    /** The headings of an export, and one of its rows. */
    private static String exportOf(String sku) {
        return new String(B.download("/api/admin/products/export").body(), UTF_8)
                .lines()
                .filter(line -> line.contains("stock_at_export") || line.startsWith(sku + ","))
                .collect(joining("\n"));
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
