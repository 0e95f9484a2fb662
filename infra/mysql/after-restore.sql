-- Run it once a backup has been loaded, before the services start.

-- Ids from after the backup live on in tokens, links and other people's records, so none may be used again.
-- New ones begin at the milliseconds since 2026, which no shop has counted up to.
SET @millis = TIMESTAMPDIFF(MICROSECOND, '2026-01-01', UTC_TIMESTAMP(3)) DIV 1000;
-- In a shop with 64 partitions, sales count from 10^12.
SET @first_sale = @millis + (SELECT COUNT(*) FROM stampede_seckill.wide_partitions) * 1000000000000;

SET @alter = CONCAT('ALTER TABLE stampede_auth.accounts AUTO_INCREMENT = ', @millis);
PREPARE raise FROM @alter;
EXECUTE raise;
SET @alter = CONCAT('ALTER TABLE stampede_catalog.products AUTO_INCREMENT = ', @millis);
PREPARE raise FROM @alter;
EXECUTE raise;
SET @alter = CONCAT('ALTER TABLE stampede_seckill.sales AUTO_INCREMENT = ', @first_sale);
PREPARE raise FROM @alter;
EXECUTE raise;

-- A login that was ended after the backup must not come back.
DELETE FROM stampede_auth.refresh_tokens;

-- Any unpaid order may have been paid since. This has the poller ask the provider before such an order expires.
START TRANSACTION;
INSERT INTO stampede_order.payments (order_id, next_prepay_at)
SELECT id, NOW(3) FROM stampede_order.orders WHERE status = 'UNPAID' AND NOT payment_started;
UPDATE stampede_order.orders SET payment_started = TRUE WHERE status = 'UNPAID';
COMMIT;
