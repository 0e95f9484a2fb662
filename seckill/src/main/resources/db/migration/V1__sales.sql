CREATE TABLE sales (
    id                 BIGINT       NOT NULL AUTO_INCREMENT PRIMARY KEY,
    product_id         BIGINT       NOT NULL,
    name               VARCHAR(200) NOT NULL,
    price_cents        BIGINT       NOT NULL,
    -- The first stock and every restock. It only rises.
    total              INT          NOT NULL,
    limit_per_buyer    INT          NOT NULL,
    pay_within_seconds INT          NOT NULL,
    stock_mode         VARCHAR(16)  NOT NULL,
    starts_at          DATETIME(3)  NOT NULL,
    -- Closing a sale moves this to that moment. It only falls.
    ends_at            DATETIME(3)  NOT NULL,
    -- Set on the demo's sales, so that each is made once however many instances run.
    demo_key           VARCHAR(64)  NULL UNIQUE,
    KEY by_end (ends_at)
) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_ai_ci;

CREATE TABLE restocks (
    sale_id     BIGINT       NOT NULL,
    admin_id    BIGINT       NOT NULL,
    request_key VARCHAR(128) NOT NULL,
    quantity    INT          NOT NULL,
    created_at  DATETIME(3)  NOT NULL DEFAULT CURRENT_TIMESTAMP(3),
    PRIMARY KEY (sale_id, admin_id, request_key)
) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;
