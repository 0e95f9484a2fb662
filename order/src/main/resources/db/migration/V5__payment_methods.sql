-- pay_by moves while the shop cannot give a payment code, but not past this time. NULL means an hour after pay_by.
-- It is also the expiry that the provider is told, which must never change. Started payments were told pay_by.
ALTER TABLE orders ADD pay_by_limit DATETIME(3) NULL;
UPDATE orders SET pay_by_limit = pay_by WHERE status = 'UNPAID' AND payment_started;

ALTER TABLE payments
    ADD method         VARCHAR(8)  NOT NULL DEFAULT 'NATIVE',
    ADD buyer_address  VARCHAR(64) NULL,
    -- A trade cannot change its method, so it is closed and replaced. Only the newest trade can be paid.
    ADD trade_attempt  INT         NOT NULL DEFAULT 1,
    ADD replacing      BOOLEAN     NOT NULL DEFAULT FALSE,
    -- A refund that the provider has closed is made again under a new number.
    ADD refund_attempt INT         NOT NULL DEFAULT 1,
    ADD refund_closed  BOOLEAN     NOT NULL DEFAULT FALSE,
    -- When the newest code or refund was requested. Polling slows as this gets older.
    ADD requested_at   DATETIME(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3);
