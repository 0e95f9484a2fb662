-- A refund can also end as CLOSED or ABNORMAL.
ALTER TABLE refunds RENAME COLUMN succeeded_at TO ended_at;
ALTER TABLE refunds
    ADD status  VARCHAR(10) NOT NULL DEFAULT 'PROCESSING',
    ADD queries BIGINT      NOT NULL DEFAULT 0;
UPDATE refunds SET status = 'SUCCESS' WHERE ended_at IS NOT NULL;
