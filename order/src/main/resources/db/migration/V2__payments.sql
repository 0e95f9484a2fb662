ALTER TABLE orders
    -- Set before the provider hears of the order. From then on, only the provider's word ends it.
    ADD payment_started BOOLEAN     NOT NULL DEFAULT FALSE,
    ADD paid_at         DATETIME(3) NULL,
    ADD KEY by_deadline (status, payment_started, pay_by);

-- One row for each order whose payment was started. Lock the order's row before this one.
CREATE TABLE payments (
    order_id       CHAR(28)     NOT NULL PRIMARY KEY COLLATE ascii_bin,
    -- A new code voids the last, so nobody asks the provider for one before next_prepay_at.
    code_url       VARCHAR(512) NULL,
    next_prepay_at DATETIME(3)  NOT NULL,
    prepays        INT          NOT NULL DEFAULT 0,
    cancel_asked   BOOLEAN      NOT NULL DEFAULT FALSE,
    -- The provider's, once it has the money.
    transaction_id VARCHAR(64)  NULL,
    -- Whether money may yet move. These rows are what the polling queue in Redis should hold.
    followed       BOOLEAN      NOT NULL DEFAULT TRUE,
    -- Why the last step did not go through, for the admin.
    problem        VARCHAR(500) NULL,
    KEY by_followed (followed)
) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;
