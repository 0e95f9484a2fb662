ALTER TABLE products
    ADD COLUMN on_sale BOOLEAN NOT NULL DEFAULT TRUE,
    ADD COLUMN views   BIGINT  NOT NULL DEFAULT 0;

UPDATE products SET image_url = CONCAT('/images/products/', demo_key, '.svg')
WHERE demo_key IS NOT NULL AND image_url IS NULL;

CREATE TABLE ads (
    id         BIGINT        NOT NULL AUTO_INCREMENT PRIMARY KEY,
    title      VARCHAR(200)  NOT NULL,
    image_url  VARCHAR(1000) NOT NULL,
    link_url   VARCHAR(1000) NULL,
    position   VARCHAR(32)   NOT NULL,
    sort_order INT           NOT NULL,
    -- NULL means no limit on that side.
    starts_at  DATETIME(3)   NULL,
    ends_at    DATETIME(3)   NULL
) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_ai_ci;

-- An outbox: the cache entries that committed edits have made wrong, until their second delete.
CREATE TABLE evictions (
    id         BIGINT      NOT NULL AUTO_INCREMENT PRIMARY KEY,
    cache_name VARCHAR(32) NOT NULL,
    entry_id   BIGINT      NOT NULL
) CHARACTER SET ascii COLLATE ascii_bin;

-- Demo data that has been made, so that what an admin deletes does not come back at the next start.
CREATE TABLE demo_seeds (
    name VARCHAR(32) NOT NULL PRIMARY KEY
) CHARACTER SET ascii COLLATE ascii_bin;
