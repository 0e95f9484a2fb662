RENAME TABLE outbox TO old_outbox;

-- What other services have yet to be told. A row is written with the change that it reports.
CREATE TABLE outbox (
    id       BIGINT      NOT NULL AUTO_INCREMENT PRIMARY KEY,
    kind     VARCHAR(32) NOT NULL,
    -- The sale of an order_report, or the buyer of a cart_removal.
    lane     BIGINT      NOT NULL,
    body     MEDIUMTEXT  NOT NULL,
    attempts INT         NOT NULL DEFAULT 0,
    due_at   DATETIME(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3),
    KEY by_lane (kind, lane, due_at)
) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

INSERT INTO outbox (kind, lane, body) SELECT 'order_report', sale_id, outcomes FROM old_outbox ORDER BY id;
DROP TABLE old_outbox;

INSERT INTO outbox (kind, lane, body)
SELECT 'cart_removal', checkout.buyer_id, JSON_OBJECT(
    'checkout', checkout.number,
    'lines', JSON_ARRAYAGG(JSON_OBJECT('productId', item.product, 'quantity', item.units)))
FROM last_checkouts checkout JOIN orders ON orders.id = checkout.order_id,
    JSON_TABLE(items, '$[*]' COLUMNS (product BIGINT PATH '$.productId', units INT PATH '$.quantity')) item
WHERE still_in_cart
GROUP BY checkout.buyer_id, checkout.number;
ALTER TABLE last_checkouts DROP still_in_cart;

ALTER TABLE webhook_messages RENAME COLUMN leased_until TO claimed_until;
