package dev.stampede.labs.support;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.jdbc.core.simple.JdbcClient;

/** A table of prices for the cache labs, which counts the queries that reach it. */
public final class PriceTable {
    /** The number of products. Their ids count from 1, and each costs 100. */
    public static final int PRODUCTS = 200;

    private final JdbcClient sql;
    private final AtomicInteger queries = new AtomicInteger();

    public PriceTable(JdbcClient sql) {
        this.sql = sql;
        sql.sql("CREATE TABLE products (id INT PRIMARY KEY, price INT NOT NULL)")
                .update();
        sql.sql("""
                INSERT INTO products
                WITH RECURSIVE ids (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids WHERE id < ?) SELECT id, 100 FROM ids""").param(PRODUCTS).update();
    }

    public Optional<String> price(int id) {
        queries.incrementAndGet();
        return sql.sql("SELECT price FROM products WHERE id = ?")
                .param(id)
                .query(String.class)
                .optional();
    }

    /** By id, in one query. */
    public Map<Integer, String> prices() {
        queries.incrementAndGet();
        var prices = new HashMap<Integer, String>();
        sql.sql("SELECT id, price FROM products").query(row -> {
            prices.put(row.getInt("id"), row.getString("price"));
        });
        return prices;
    }

    public void setPrice(int id, int price) {
        sql.sql("UPDATE products SET price = ? WHERE id = ?").params(price, id).update();
    }

    public int queriesDuring(Runnable work) {
        int before = queries.get();
        work.run();
        return queries.get() - before;
    }
}
