-- product_changes takes the form of every service's outbox. It is altered and not replaced, so that it keeps its
-- AUTO_INCREMENT: order and seckill ignore a change whose number is not higher than the last that they saw.
ALTER TABLE product_changes
    RENAME TO outbox,
    RENAME COLUMN number TO id,
    CHANGE service kind VARCHAR(32) NOT NULL,
    ADD lane     BIGINT      NOT NULL DEFAULT 0,
    ADD body     MEDIUMTEXT  NOT NULL,
    ADD attempts INT         NOT NULL DEFAULT 0,
    ADD due_at   DATETIME(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3),
    DROP KEY by_service,
    ADD KEY by_lane (kind, lane, due_at);

UPDATE outbox SET kind = 'stock_change', body = JSON_OBJECT('productId', product_id, 'stock', stock, 'was', was) WHERE kind = 'order';
UPDATE outbox SET kind = 'rename', body = product_id WHERE kind = 'seckill';

ALTER TABLE outbox DROP product_id, DROP stock, DROP was;
ALTER TABLE outbox CONVERT TO CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;
