package dev.stampede.e2e.fuzz;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;

/** What people and programs send by mistake. None makes a path name another test's data, or asks for much work. */
final class OddValues {

    /** For any field of a body. */
    static final List<String> JSON = words("""
            null true -1 0 1 1.5 1e400 2147483648 9223372036854775807 99999999999999999999 [] [1] {} {"a":1}
            "" "null" "x" "\\u0020" "\\u0000" "\\n" "\\u8336\\ud83c\\udf75" "\\uff11" "NaN" "%s${a}#{b}'" "\\udc00"
            """);

    static final List<String> TIMES = words("""
            "0000-01-01T00:00:00Z" "1969-12-31T23:59:59.999Z" "9999-12-31T23:59:59.999Z" "2030-02-30T00:00:00Z"
            "+999999999-12-31T23:59:59-18:00" "-999999999-01-01T00:00:00+18:00" "2030-01-01T00:00:00+99:00"
            """);

    /** For a query's value or a path's variable. */
    static final List<String> URL_PARTS = words("""
            0 -1 1.5 x null true 999999999999999999 9223372036854775808 %20 %00 %0A %FF %ED%A0%80 %E8%8C%B6 %F0%9F%8D%B5
            %25 % %2F %3B ; , .. %27 %7B0%7D [] *
            """);

    static final List<String> QUERIES = words("""
            utm_source=mail = =x && a=%FF a=% a[0].b=1 [=1 class.name=x limit[0]=1 access_token=x a=| a=\u00e8\u00b6\u00b6
            """);

    static final List<String> BODIES = List.of(
            "",
            " ",
            "null",
            "[]",
            "1",
            "\"\"",
            "{",
            "{}",
            "{}{}",
            "a=%zz",
            "\0\0\0{\0\0",
            "\u00ff\u00fe{",
            "{\"\u00ff\":1}",
            "{\"\\ud800\":1}",
            "{\"\":1}",
            "[".repeat(2000),
            "9".repeat(2000));

    static final List<String> METHODS = words("HEAD OPTIONS TRACE PROPFIND");

    /** A null value leaves the header out. */
    record Header(String name, String value) {}

    static final List<Header> HEADERS = List.of(
            new Header("Authorization", "Bearer a b"),
            new Header("Content-Type", null),
            new Header("Content-Type", "multipart/form-data"),
            new Header("Content-Type", "application/x-www-form-urlencoded"),
            new Header("Content-Type", "*/*"),
            new Header("Content-Type", "json;;"),
            new Header("Content-Type", "application/json; charset=unknown"),
            new Header("Content-Type", "application/json; charset=utf-16"),
            new Header("Accept", "image/;q=x"),
            new Header("Accept-Language", ";q=x"),
            new Header("Content-Encoding", "gzip"),
            new Header("Cookie", "=;\""),
            new Header("Expect", "something"),
            new Header("Forwarded", "for=[;host=:x;proto=1"),
            new Header("Host", "a b:x"),
            new Header("Idempotency-Key", "\u00e8\u008c\u00b6"),
            new Header("If-Modified-Since", "yesterday"),
            new Header("Origin", "http://[x"),
            new Header("Range", "bytes=9-1"),
            new Header("Upgrade", "websocket"),
            new Header("X-Request-Id", "\u00e8\u008c\u00b6"));

    /** For each type of field, the values whose meaning is not clear. They must be refused. */
    static final Map<String, List<String>> UNCLEAR = Map.of(
            "boolean", List.of("2", "\"\""),
            "integer", List.of("\"\""),
            "number", List.of("\"\""),
            "string", List.of("\"half of a pair: \\ud800\""));

    private OddValues() {}

    /** A JSON string of any characters from the first Unicode plane. */
    static String randomText(Random random) {
        return random.ints(1 + random.nextInt(80), 0, 0x10000)
                .mapToObj("\\u%04x"::formatted)
                .collect(Collectors.joining("", "\"", "\""));
    }

    private static List<String> words(String text) {
        return List.of(text.strip().split("\\s+"));
    }
}
