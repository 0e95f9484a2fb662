ALTER TABLE orders
    ADD address  JSON NULL,
    ADD shipment JSON NULL;

-- The number of the catalog's latest change that has set this stock. An earlier one, or a repeat, is ignored.
ALTER TABLE inventory ADD last_change BIGINT NOT NULL DEFAULT 0;

CREATE TABLE webhooks (
    id         BIGINT        NOT NULL AUTO_INCREMENT PRIMARY KEY,
    url        VARCHAR(2000) NOT NULL,
    secret     VARCHAR(64)   NOT NULL,
    created_at DATETIME(3)   NOT NULL DEFAULT CURRENT_TIMESTAMP(3)
) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

-- An outbox: each event, for each webhook that has not confirmed it. A row is written with the change that it reports.
CREATE TABLE webhook_messages (
    webhook_id BIGINT       NOT NULL,
    id         CHAR(28)     NOT NULL COLLATE ascii_bin,
    type       VARCHAR(32)  NOT NULL,
    order_id   CHAR(28)     NOT NULL COLLATE ascii_bin,
    body       MEDIUMTEXT   NOT NULL,
    attempts   INT          NOT NULL DEFAULT 0,
    -- NULL once the shop has given up.
    due_at     DATETIME(3)  NULL,
    problem    VARCHAR(500) NULL,
    created_at DATETIME(3)  NOT NULL DEFAULT CURRENT_TIMESTAMP(3),
    PRIMARY KEY (webhook_id, id),
    KEY by_due_time (webhook_id, due_at),
    KEY by_order (order_id),
    FOREIGN KEY (webhook_id) REFERENCES webhooks (id) ON DELETE CASCADE
) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;
