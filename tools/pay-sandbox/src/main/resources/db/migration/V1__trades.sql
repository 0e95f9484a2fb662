-- The collation is exact, because a merchant's numbers may differ in letter case alone.
CREATE TABLE trades (
    out_trade_no    VARCHAR(32)  NOT NULL PRIMARY KEY,
    -- A digest of the first prepay's parameters, which a repeat must match.
    fingerprint     CHAR(64)     NOT NULL,
    description     VARCHAR(127) NOT NULL,
    attach          VARCHAR(128) NULL,
    notify_url      VARCHAR(255) NOT NULL,
    total_cents     BIGINT       NOT NULL CHECK (total_cents > 0),
    expires_at      DATETIME(6)  NOT NULL,
    state           VARCHAR(8)   NOT NULL DEFAULT 'NOTPAY',
    -- The newest code, which alone can be paid.
    code_url        VARCHAR(64)  NULL,
    code_expires_at DATETIME(6)  NULL,
    transaction_id  VARCHAR(32)  NULL UNIQUE,
    paid_at         DATETIME(6)  NULL,
    -- The sum of the accepted refunds, finished or not.
    promised_cents  BIGINT       NOT NULL DEFAULT 0,
    queries         BIGINT       NOT NULL DEFAULT 0,
    CHECK (promised_cents <= total_cents)
) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

-- Every code that was ever given out, to tell a void one from an unknown one.
CREATE TABLE codes (
    code_url     VARCHAR(64) NOT NULL PRIMARY KEY,
    out_trade_no VARCHAR(32) NOT NULL
) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE TABLE refunds (
    out_refund_no VARCHAR(64)  NOT NULL PRIMARY KEY,
    refund_id     VARCHAR(32)  NOT NULL,
    out_trade_no  VARCHAR(32)  NOT NULL,
    refund_cents  BIGINT       NOT NULL CHECK (refund_cents > 0),
    notify_url    VARCHAR(255) NULL,
    created_at    DATETIME(6)  NOT NULL,
    -- NULL while the refund is PROCESSING.
    succeeded_at  DATETIME(6)  NULL,
    INDEX of_trade (out_trade_no),
    INDEX processing (succeeded_at, created_at)
) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

CREATE TABLE callbacks (
    id           VARCHAR(36)  NOT NULL PRIMARY KEY,
    out_trade_no VARCHAR(32)  NOT NULL,
    notify_url   VARCHAR(255) NOT NULL,
    body         TEXT         NOT NULL,
    -- How many requests the next attempt makes.
    copies       INT          NOT NULL,
    attempts     INT          NOT NULL DEFAULT 0,
    -- NULL once acknowledged or given up.
    due_at       DATETIME(6)  NULL,
    acknowledged INT          NOT NULL DEFAULT 0,
    failed       INT          NOT NULL DEFAULT 0,
    INDEX of_trade (out_trade_no),
    INDEX due (due_at, notify_url)
) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;
