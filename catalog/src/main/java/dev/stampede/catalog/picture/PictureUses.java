package dev.stampede.catalog.picture;

import static java.util.stream.Collectors.toMap;

import com.google.common.collect.Lists;
import dev.stampede.catalog.cache.MySqlReadLimiter;
import dev.stampede.catalog.product.ProductEditor;
import dev.stampede.contracts.error.ErrorCode;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The products and ads that show an uploaded picture. */
@Component
class PictureUses {

    /** The picture's name in a row's address, which may begin with the shop's host. */
    private static final String NAME = "SUBSTRING_INDEX(image_url, '" + Picture.FOLDER + "', -1)";

    private final JdbcClient jdbc;
    private final ProductEditor editor;
    private final MySqlReadLimiter mysql;

    PictureUses(JdbcClient jdbc, ProductEditor editor, MySqlReadLimiter mysql) {
        this.jdbc = jdbc;
        this.editor = editor;
        this.mysql = mysql;
    }

    /** How many products show each picture. One that none shows is left out. */
    Map<String, Integer> byProducts(List<String> names) {
        return count("products", names);
    }

    Map<String, Integer> byAds(List<String> names) {
        return count("ads", names);
    }

    /** Takes the picture from its products. An ad cannot be without one, so it ends the request as a 409. */
    void remove(String name) {
        jdbc.sql("SELECT title FROM ads WHERE " + NAME + " = ? LIMIT 1")
                .param(name)
                .query(String.class)
                .optional()
                .ifPresent(title -> {
                    throw ErrorCode.PICTURE_IN_USE.exception(title);
                });
        editor.changeMany(() -> {
            List<Long> ids = jdbc.sql("SELECT id FROM products WHERE " + NAME + " = ?")
                    .param(name)
                    .query((row, _) -> row.getLong(1))
                    .list();
            for (List<Long> batch : Lists.partition(ids, 1000)) {
                jdbc.sql("UPDATE products SET image_url = NULL WHERE id IN (:ids) AND " + NAME + " = :name")
                        .param("ids", batch)
                        .param("name", name)
                        .update();
            }
            return ids;
        });
    }

    private Map<String, Integer> count(String table, List<String> names) {
        if (names.isEmpty()) {
            return Map.of();
        }
        return mysql.read(() -> jdbc
                .sql("SELECT %1$s AS picture, COUNT(*) FROM %2$s WHERE %1$s IN (:names) GROUP BY picture"
                        .formatted(NAME, table))
                .param("names", names)
                .query((row, _) -> Map.entry(row.getString(1), row.getInt(2)))
                .list()
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }
}
