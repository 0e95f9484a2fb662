-- Run it once a backup has been loaded, before the services start.

-- Ids from after the backup live on in tokens, links and other people's records, so none may be used again.
-- New products, ads, webhooks and sales begin at the milliseconds since 2026, which no shop has counted up to.
SET @millis = TIMESTAMPDIFF(MICROSECOND, '2026-01-01', UTC_TIMESTAMP(3)) DIV 1000;
-- In a shop with 64 partitions, sales count from 10^12.
SET @first_sale = @millis + (SELECT IF(MAX(id) >= 1e12, 1000000000000, 0) FROM stampede_seckill.sales);
-- An account's id is also its bit in the bitmap of active buyers, so accounts skip only a million ids.
-- Set @last_account first, if you know the highest id that was given out.
SET @first_account = 1000000 + (SELECT GREATEST(COALESCE(MAX(id), 0), CAST(COALESCE(@last_account, 0) AS SIGNED)) FROM stampede_auth.accounts);

SET @alter = CONCAT('ALTER TABLE stampede_auth.accounts AUTO_INCREMENT = ', @first_account);
PREPARE raise FROM @alter;
EXECUTE raise;
SET @alter = CONCAT('ALTER TABLE stampede_catalog.products AUTO_INCREMENT = ', @millis);
PREPARE raise FROM @alter;
EXECUTE raise;
SET @alter = CONCAT('ALTER TABLE stampede_catalog.ads AUTO_INCREMENT = ', @millis);
PREPARE raise FROM @alter;
EXECUTE raise;
SET @alter = CONCAT('ALTER TABLE stampede_order.webhooks AUTO_INCREMENT = ', @millis);
PREPARE raise FROM @alter;
EXECUTE raise;
SET @alter = CONCAT('ALTER TABLE stampede_seckill.sales AUTO_INCREMENT = ', @first_sale);
PREPARE raise FROM @alter;
EXECUTE raise;

-- The ids of the catalog's outbox are the stock_revision of exports. They skip ahead by less than the others, because a
-- spreadsheet rounds a number of twelve digits. In an older backup, the table is called product_changes.
SET SESSION information_schema_stats_expiry = 0;
SET @alter = (
    SELECT CONCAT('ALTER TABLE stampede_catalog.', table_name, ' AUTO_INCREMENT = ', COALESCE(auto_increment, 0) + @millis DIV 100)
    FROM information_schema.tables WHERE table_schema = 'stampede_catalog' AND table_name IN ('outbox', 'product_changes'));
PREPARE raise FROM @alter;
EXECUTE raise;

-- A login that was ended after the backup must not come back.
DELETE FROM stampede_auth.refresh_tokens;

-- Neither must an erased account. Another shop's account may have the same id, but not the same time of creation.
CREATE DATABASE IF NOT EXISTS stampede_erased;
CREATE TABLE IF NOT EXISTS stampede_erased.erasures (account_id BIGINT NOT NULL PRIMARY KEY, created_at DATETIME(3) NOT NULL);
CREATE TABLE IF NOT EXISTS stampede_auth.erasures (account_id BIGINT NOT NULL PRIMARY KEY, created_at DATETIME(3) NOT NULL);
INSERT IGNORE INTO stampede_auth.erasures
SELECT account_id, erased.created_at FROM stampede_erased.erasures erased LEFT JOIN stampede_auth.accounts account ON id = account_id
WHERE id IS NULL OR account.created_at = erased.created_at;
DELETE FROM stampede_auth.accounts WHERE id IN (SELECT account_id FROM stampede_auth.erasures);
UPDATE stampede_auth.erasures JOIN stampede_order.orders ON buyer_id = account_id LEFT JOIN stampede_order.payments ON order_id = id
SET address = NULL, buyer_address = NULL;
DELETE FROM stampede_order.webhook_messages WHERE type = 'order.address_changed'
    AND order_id IN (SELECT id FROM stampede_auth.erasures JOIN stampede_order.orders ON buyer_id = account_id);
UPDATE stampede_order.webhook_messages SET body = JSON_REMOVE(body, '$.data.address')
WHERE order_id IN (SELECT id FROM stampede_auth.erasures JOIN stampede_order.orders ON buyer_id = account_id);
DROP DATABASE stampede_erased;

-- Links may have been used since the backup, and mail sent. All three have e-mail addresses. An older backup lacks these tables.
SET @has_mail = EXISTS (SELECT 1 FROM information_schema.tables WHERE table_schema = 'stampede_auth' AND table_name = 'links');
SET @delete = IF(@has_mail, 'DELETE FROM stampede_auth.links', 'DO 0');
PREPARE forget FROM @delete;
EXECUTE forget;
SET @delete = IF(@has_mail, 'DELETE FROM stampede_auth.outbox WHERE kind = ''mail''', 'DO 0');
PREPARE forget FROM @delete;
EXECUTE forget;
SET @delete = IF(@has_mail, 'DELETE FROM stampede_auth.demo_inbox', 'DO 0');
PREPARE forget FROM @delete;
EXECUTE forget;

-- At its next start, the order service sees this row and asks the provider about every payment that may have changed.
-- Shipping and webhooks are on hold until carry-over.sql or the admin lifts that. A backup of 1ca7101 lacks the tables.
CREATE TABLE IF NOT EXISTS stampede_order.restores (
    restored_at     DATETIME(3) NOT NULL PRIMARY KEY,
    backup_made_at  DATETIME    NULL,
    payments_marked BOOLEAN     NOT NULL DEFAULT FALSE,
    on_hold         BOOLEAN     NOT NULL
);
CREATE TABLE IF NOT EXISTS stampede_order.restored_refunds (
    order_id CHAR(28) NOT NULL PRIMARY KEY COLLATE ascii_bin,
    restock  BOOLEAN  NOT NULL
);
CREATE TABLE IF NOT EXISTS stampede_order.outside_refunds (
    trade_number  VARCHAR(32) NOT NULL,
    refund_number VARCHAR(64) NOT NULL,
    PRIMARY KEY (trade_number, refund_number)
) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;
-- Set @backup_made_at first, if you know that time in UTC.
INSERT INTO stampede_order.restores (restored_at, backup_made_at, on_hold) VALUES (UTC_TIMESTAMP(3), @backup_made_at, TRUE);
