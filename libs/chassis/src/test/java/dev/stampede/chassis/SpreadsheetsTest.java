package dev.stampede.chassis;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpreadsheetsTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "=1+1",
                "+86 138",
                "-2",
                "@SUM(A1)",
                " =1",
                "\tx",
                "＝1",
                "007",
                "6901234567892",
                "12e3",
                "10.50",
                "8-10",
                "1/2",
                "-",
                "MAR1",
                "sept2",
                "1-Dec",
                "May 5, 2026",
                "3月1日",
                "5 pm",
                "1.2.26",
                "TRUE",
                "50%",
                "¥5",
                "(5)",
                "1,000",
                "1 1/2",
                "1.5E3",
                ".5",
                "'=already"
            })
    void textThatASpreadsheetWouldChangeGetsAnApostropheAndLosesItAgain(String text) {
        assertThat(Spreadsheets.escape(text)).isEqualTo("'" + text);
        assertThat(Spreadsheets.unescape(Spreadsheets.escape(text))).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "0",
                "42.5",
                "13800138000",
                "TR-42",
                "MARKET1",
                "May",
                "EU 42",
                "100% cotton",
                "'tis tea",
                "茶 = tea"
            })
    void otherTextStaysAsItIs(String text) {
        assertThat(Spreadsheets.escape(text)).isEqualTo(text);
        assertThat(Spreadsheets.unescape(text)).isEqualTo(text);
    }
}
