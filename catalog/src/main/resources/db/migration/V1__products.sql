CREATE TABLE products (
    id          BIGINT        NOT NULL AUTO_INCREMENT PRIMARY KEY,
    name        VARCHAR(200)  NOT NULL,
    description VARCHAR(5000) NOT NULL,
    price_cents BIGINT        NOT NULL CHECK (price_cents > 0),
    image_url   VARCHAR(1000) NULL,
    -- Set on the demo's products, so that each is made once however many instances start.
    demo_key    VARCHAR(32)   NULL UNIQUE
) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_ai_ci;
