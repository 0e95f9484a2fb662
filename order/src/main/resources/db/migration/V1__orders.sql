CREATE TABLE orders (
    -- The ticket's id, so a ticket that is delivered twice makes one order.
    id          CHAR(28)     NOT NULL PRIMARY KEY COLLATE ascii_bin,
    buyer_id    BIGINT       NOT NULL,
    status      VARCHAR(16)  NOT NULL,
    -- What was bought, with the names and prices of that moment.
    items       JSON         NOT NULL,
    total_cents BIGINT       NOT NULL,
    sale_id     BIGINT       NOT NULL,
    quantity    INT          NOT NULL CHECK (quantity > 0),
    -- With these two, a rebuild can give Redis the whole ticket back.
    request_key VARCHAR(128) NOT NULL,
    serials     JSON         NULL,
    -- Turns false once, and only then are the units given back.
    holds_stock BOOLEAN      NOT NULL,
    created_at  DATETIME(3)  NOT NULL,
    pay_by      DATETIME(3)  NOT NULL,
    KEY by_buyer (buyer_id),
    KEY by_sale (sale_id)
) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

-- MySQL's last word on a sale's stock. Whatever changes a sale's orders locks its row first.
CREATE TABLE sale_ledger (
    sale_id         BIGINT NOT NULL PRIMARY KEY,
    -- Raised by each rebuild. Tickets from an older epoch are refused.
    epoch           BIGINT NOT NULL,
    total           INT    NOT NULL,
    limit_per_buyer INT    NOT NULL,
    held            INT    NOT NULL,
    CONSTRAINT never_oversold CHECK (held BETWEEN 0 AND total)
);

-- The same for the limit per buyer.
CREATE TABLE sale_buyers (
    sale_id  BIGINT NOT NULL,
    buyer_id BIGINT NOT NULL,
    held     INT    NOT NULL CHECK (held >= 0),
    PRIMARY KEY (sale_id, buyer_id)
);

-- Tickets that were refused, so that a redelivery cannot revive one.
CREATE TABLE rejections (
    id       CHAR(28)    NOT NULL PRIMARY KEY COLLATE ascii_bin,
    sale_id  BIGINT      NOT NULL,
    buyer_id BIGINT      NOT NULL,
    reason   VARCHAR(16) NOT NULL
) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

-- Stream entries that cannot be stored as they are, kept whole for a person to look at.
CREATE TABLE set_aside (
    stream   VARCHAR(32) NOT NULL,
    entry_id VARCHAR(48) NOT NULL,
    -- NULL if not even that could be read.
    sale_id  BIGINT      NULL,
    fields   LONGTEXT    NOT NULL,
    reason   TEXT        NOT NULL,
    PRIMARY KEY (stream, entry_id),
    KEY by_sale (sale_id)
) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

-- What seckill has yet to be told. A row is written with the change that it reports.
CREATE TABLE outbox (
    id       CHAR(28)    NOT NULL PRIMARY KEY COLLATE ascii_bin,
    sale_id  BIGINT      NOT NULL,
    outcomes MEDIUMTEXT  NOT NULL,
    due_at   DATETIME(3) NOT NULL,
    KEY by_due_time (due_at)
) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;
