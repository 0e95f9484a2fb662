package dev.stampede.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stampede.chassis.sheet.Sheet;
import dev.stampede.contracts.catalog.Uploads;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Files as owners save them, and as other shops export them. Every SKU here starts with "S-". */
class SheetFormatsTest extends TwoInstances {

    @AfterEach
    void deleteTheProducts() {
        sql("DELETE FROM products WHERE sku LIKE 'S-%'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"GBK", "gb18030", "UTF-16"})
    void aCsvFileIsReadInTheCharsetThatItNames(String charset) {
        byte[] file = "货号,商品名称,价格,库存\r\nS-1,绿茶,9.9,5".getBytes(Charset.forName(charset));

        A.upload(Uploads.IMPORT_PATH, "text/csv; charset=" + charset, file).expect(200);

        assertThat(products()).containsExactly("S-1|绿茶|990");
        assertThat(errorsOf(A.upload(Uploads.IMPORT_PATH, "text/csv; charset=nothing", file)))
                .containsExactly("1 unknown_file_type");
    }

    @Test
    void aWorkbookGivesWhatItsCellsShow() throws IOException {
        byte[] file = workbook(sheet -> {
            sheet.value(0, 0, "Autumn list");
            fill(sheet, 2, "sku", "name", "price", "stock", "option");
            fill(sheet, 3, "S-1", "Tea", new BigDecimal("19.899999999999999"), 1200, 42);
            sheet.style(3, 2).format("[Red]\"yd\"0.00").set();
            fill(sheet, 5, "S-2", "Cap", 5, null, 7, null, "a note beside the table");
            sheet.style(5, 4).format("000").set();
        });

        A.upload(Uploads.IMPORT_PATH, Sheet.XLSX, file).expect(200);

        assertThat(products()).containsExactly("S-1|Tea|1990|42", "S-2|Cap|500|007");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<v/>", "<v>0</v>"})
    void aFormulaThatAProgramLeftUncalculatedIsNoStock(String placeholder, @TempDir Path folder) throws IOException {
        byte[] plain = workbook(sheet -> {
            fill(sheet, 0, "sku", "name", "price", "stock");
            fill(sheet, 1, "S-1", "Tea", 1);
            sheet.formula(1, 3, "2+3");
        });
        var file = new ByteArrayOutputStream();
        Path saved = Files.write(folder.resolve("plain.xlsx"), plain);
        try (var in = new ZipFile(saved.toFile());
                var out = new ZipOutputStream(file)) {
            for (ZipEntry part : Collections.list(in.entries())) {
                out.putNextEntry(new ZipEntry(part.getName()));
                out.write(new String(in.getInputStream(part).readAllBytes(), UTF_8)
                        .replace("</f>", "</f>" + placeholder)
                        .replace("</workbook>", "<calcPr fullCalcOnLoad=\"1\"/></workbook>")
                        .getBytes(UTF_8));
            }
        }

        assertThat(errorsOf(A.upload(Uploads.IMPORT_PATH, Sheet.XLSX, file.toByteArray())))
                .singleElement()
                .asString()
                .startsWith("2 cell_");
    }

    @Test
    void aWorkbookThatCouldBeMisreadIsToldWhy() throws IOException {
        byte[] file = workbook(sheet -> {
            fill(sheet, 0, "sku", "name", "price");
            fill(sheet, 1, 6901234567890123456L, "Bar code", 1);
            fill(sheet, 3, "S-1", "Date");
            sheet.value(3, 2, LocalDate.of(2026, 9, 9));
            sheet.style(3, 2).format("d-mmm").set();
            fill(sheet, 4, "S-2", "Bell_x0007_", 1);
            fill(sheet, 5, "S-3", "Never calculated");
            sheet.formula(5, 2, "C2*2");
            fill(sheet, 6, "合计：", null, 3);
        });
        var bomb = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bomb)) {
            zip.putNextEntry(new ZipEntry("xl/worksheets/sheet1.xml"));
            zip.write(new byte[8 << 20]);
        }

        assertThat(errorsOf(A.upload(Uploads.IMPORT_PATH, Sheet.XLSX, file)))
                .containsExactly(
                        "2 cell_shortened",
                        "4 cell_not_a_number",
                        "5 cell_has_control_character",
                        "6 cell_not_a_number",
                        "7 totals_row");
        assertThat(errorsOf(A.upload(Uploads.IMPORT_PATH, Sheet.XLSX, bomb.toByteArray())))
                .containsExactly("1 workbook_too_large");
        assertThat(errorsOf(A.upload(Uploads.IMPORT_PATH, Sheet.XLSX, Arrays.copyOf(file, 300))))
                .containsExactly("1 not_a_workbook");
        assertThat(errorsOf(A.upload(Uploads.IMPORT_PATH, "text/csv", file))).containsExactly("1 wrong_charset");
    }

    @Test
    void skuAndStockAloneUpdateTheProductsThatExist() {
        upload("", "sku,name,price\nS-1,Total,1").expect(200);

        assertThat(errorsOf(upload("", "sku,stock\nS-1,7\nS-2,1\nTotal,8")))
                .containsExactly("3 unknown_sku", "4 totals_row");
        upload("?skipRows=3,4", "sku,stock\nS-1,7\nS-2,1\nTotal,8").expect(200);

        assertThat(ORDER.stock)
                .containsEntry(
                        Long.valueOf(
                                sql("SELECT id FROM products WHERE sku = 'S-1'").getFirst()),
                        7L);
    }

    @Test
    void theAdminSaysWhichColumnIsWhich() {
        String file = "Spring\nArt.;Notiz;Bezeichnung;VK\nS-1;x;Tee;9,90";

        JsonNode layout = upload("", file).expect(400).body().path("layout");
        assertThat(List.of(
                        layout.path("headingRow").asString(),
                        layout.at("/columns/2/example").asString()))
                .containsExactly("2", "Tee");
        upload("?columns=sku,,nam", file).expect(400);
        upload("?columns=sku,,name,price", file).expect(200);

        assertThat(products()).containsExactly("S-1|Tee|990");
    }

    @Test
    void aParentNeedsNoPriceAndAVariantNoName() {
        upload("", """
                SKU,Name,Regular price,Parent,Attribute 1 value(s),Attribute 2 value(s),Images
                S-2,,12,S-1,Red,M,
                S-1,Tee,,,"Red, Blue","M, L","/a.png, /b.png"
                S-3,,9,S-1,Red,L,
                S-4,Disk,30,,1 TB,,
                S-5,,,,2 TB,,""").expect(200);

        assertThat(products())
                .containsExactly(
                        "S-1|Tee|900|/a.png",
                        "S-2|Tee|1200|Red, M|S-1",
                        "S-3|Tee|900|Red, L|S-1",
                        "S-4|Disk|3000|1 TB",
                        "S-5|Disk|3000|2 TB|S-4");
    }

    @Test
    void twoSizesWithOneLabelOrNoneAreRefused() {
        String headings = "sku,name,price,variant_of,option\n";
        upload("", headings + "S-1,Shoe,9,,\nS-2,,,S-1,EU 42").expect(200);

        assertThat(errorsOf(upload("", headings + "S-3,,,S-1,eu 42\nS-4,,,S-1,")))
                .containsExactly("2 option_repeated", "3 option_missing");
        assertThat(errorsOf(upload("", headings + "S-2,,,,-"))).containsExactly("2 option_missing");
        upload("", headings + "S-2,,,,EU 43\nS-3,,,S-1,EU 42").expect(200);
    }

    private static byte[] workbook(Consumer<Worksheet> content) throws IOException {
        var file = new ByteArrayOutputStream();
        try (var workbook = new Workbook(file, "Test", "1.0")) {
            content.accept(workbook.newWorksheet("Sheet1"));
        }
        return file.toByteArray();
    }

    private static void fill(Worksheet sheet, int row, Object... cells) {
        for (int column = 0; column < cells.length; column++) {
            if (cells[column] instanceof String text) {
                sheet.value(row, column, text);
            } else if (cells[column] instanceof Number number) {
                sheet.value(row, column, number);
            }
        }
    }

    private static List<String> products() {
        return sql("""
                SELECT CONCAT_WS('|', p.sku COLLATE utf8mb4_0900_bin, p.name, p.price_cents, p.image_url, p.option_name, parent.sku)
                FROM products p LEFT JOIN products parent ON parent.id = p.variant_of WHERE p.sku LIKE 'S-%' ORDER BY p.sku""");
    }

    private static Instance.Answer upload(String query, String file) {
        return A.upload(Uploads.IMPORT_PATH + query, file.getBytes(UTF_8));
    }

    private static List<String> errorsOf(Instance.Answer answer) {
        return answer.expect(400)
                .body()
                .path("errors")
                .valueStream()
                .map(error ->
                        error.path("row").asInt() + " " + error.path("code").asString())
                .toList();
    }
}
