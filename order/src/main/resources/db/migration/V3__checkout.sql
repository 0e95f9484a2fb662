-- An order from a cart belongs to no sale.
ALTER TABLE orders MODIFY sale_id BIGINT NULL;

-- Ordinary stock, apart from any sale's. Change several rows in the order of their ids.
CREATE TABLE inventory (
    product_id BIGINT NOT NULL PRIMARY KEY,
    available  BIGINT NOT NULL CHECK (available >= 0)
);

CREATE TABLE inventory_restocks (
    product_id  BIGINT       NOT NULL,
    admin_id    BIGINT       NOT NULL,
    request_key VARCHAR(128) NOT NULL,
    quantity    INT          NOT NULL,
    created_at  DATETIME(3)  NOT NULL DEFAULT CURRENT_TIMESTAMP(3),
    PRIMARY KEY (product_id, admin_id, request_key)
) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

-- Each buyer's latest checkout. The row is also the outbox for taking its items out of the cart.
CREATE TABLE last_checkouts (
    buyer_id      BIGINT   NOT NULL PRIMARY KEY,
    number        BIGINT   NOT NULL DEFAULT 0,
    order_id      CHAR(28) NULL COLLATE ascii_bin,
    still_in_cart BOOLEAN  NOT NULL DEFAULT FALSE,
    KEY by_still_in_cart (still_in_cart)
);

CREATE TABLE checkout_keys (
    buyer_id             BIGINT       NOT NULL,
    request_key          VARCHAR(128) NOT NULL,
    expected_total_cents BIGINT       NULL,
    order_id             CHAR(28)     NOT NULL COLLATE ascii_bin,
    PRIMARY KEY (buyer_id, request_key)
) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

-- Units in paid orders, kept up in the transactions that pay and refund them.
CREATE TABLE units_sold (
    product_id BIGINT NOT NULL PRIMARY KEY,
    units      BIGINT NOT NULL,
    KEY by_units (units)
);

INSERT INTO units_sold (product_id, units)
SELECT item.product, SUM(item.units)
FROM orders, JSON_TABLE(items, '$[*]' COLUMNS (product BIGINT PATH '$.productId', units INT PATH '$.quantity')) item
WHERE status = 'PAID'
GROUP BY item.product;
