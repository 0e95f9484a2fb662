-- Run it once the services have stopped, before a backup is loaded. It keeps what carry-over.sql needs.

-- This fails if an earlier restore stopped halfway. The present data is then half of a backup, and knows nothing newer.
CREATE DATABASE stampede_replaced;

CREATE TABLE stampede_replaced.accounts (PRIMARY KEY (id))
SELECT id, username, username_key, created_at, blocked, password_hash, email FROM stampede_auth.accounts;

CREATE TABLE stampede_replaced.orders (PRIMARY KEY (id))
SELECT id, status, holds_stock, address, shipment FROM stampede_order.orders;

CREATE TABLE stampede_replaced.webhooks SELECT id, url, secret, created_at FROM stampede_order.webhooks;

CREATE TABLE stampede_replaced.webhook_messages (PRIMARY KEY (webhook_id, id))
SELECT webhook_id, id, type, order_id, body FROM stampede_order.webhook_messages;

CREATE TABLE stampede_replaced.outside_refunds SELECT trade_number, refund_number FROM stampede_order.outside_refunds;

CREATE TABLE stampede_replaced.restores SELECT restored_at, backup_made_at, on_hold FROM stampede_order.restores;
