ALTER TABLE products
    -- Letter case does not matter in a SKU, but accents do.
    ADD sku         VARCHAR(64) NULL COLLATE utf8mb4_0900_as_ci,
    -- The product whose page shows this one. That product is no variant itself.
    ADD variant_of  BIGINT      NULL,
    ADD option_name VARCHAR(50) NULL,
    ADD KEY by_parent (variant_of);

UPDATE products SET sku = COALESCE(UPPER(demo_key), CONCAT('P-', id));

ALTER TABLE products ADD UNIQUE KEY one_per_sku (sku);

-- Uploaded pictures, in parts so that none is ever whole in a service's memory.
CREATE TABLE picture_parts (
    -- The SHA-256 of the file, and its extension.
    name  VARCHAR(80) NOT NULL COLLATE ascii_bin,
    part  INT         NOT NULL,
    bytes MEDIUMBLOB  NOT NULL,
    PRIMARY KEY (name, part)
);

-- An outbox: a new stock that order has yet to be told, or a new name that seckill has.
CREATE TABLE product_changes (
    number     BIGINT      NOT NULL AUTO_INCREMENT PRIMARY KEY,
    service    VARCHAR(16) NOT NULL,
    product_id BIGINT      NOT NULL,
    stock      BIGINT      NULL,
    KEY by_service (service)
) CHARACTER SET ascii COLLATE ascii_bin;

-- What an admin has created with an idempotency key.
CREATE TABLE creations (
    kind        VARCHAR(16)  NOT NULL,
    admin_id    BIGINT       NOT NULL,
    request_key VARCHAR(128) NOT NULL,
    body_hash   CHAR(64)     NOT NULL,
    created_id  BIGINT       NOT NULL,
    PRIMARY KEY (kind, admin_id, request_key)
) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;
