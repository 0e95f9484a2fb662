-- Run it after after-restore.sql, if before-restore.sql has succeeded. A parcel that has left does not come back with a
-- restore, and neither should a refund, an old password, a blocked account or a deleted webhook. So this copies them from the replaced data.
-- The backup may be of an older release, so this uses only columns that every backup has.
START TRANSACTION;

-- Another shop, or an empty one, has other accounts under the same ids.
CREATE TEMPORARY TABLE stampede_replaced.same_accounts (PRIMARY KEY (id))
SELECT id, replaced.blocked, replaced.password_hash, replaced.email
FROM stampede_auth.accounts JOIN stampede_replaced.accounts replaced USING (id, username_key, created_at);

-- Whether the replaced data knows all that the backup knows. It must have all of its accounts and orders, and must not
-- come from an older backup, as on a standby machine. Otherwise it only adds to the backup, and overwrites nothing.
SET @made = (SELECT backup_made_at FROM stampede_order.restores ORDER BY restored_at DESC LIMIT 1);
SET @newer =
    (SELECT COUNT(*) FROM stampede_replaced.same_accounts) = (SELECT COUNT(*) FROM stampede_auth.accounts)
    AND NOT EXISTS (SELECT 1 FROM stampede_order.orders LEFT JOIN stampede_replaced.orders replaced USING (id) WHERE replaced.id IS NULL)
    AND NOT EXISTS (
        SELECT 1 FROM stampede_replaced.restores
        WHERE restored_at NOT IN (SELECT restored_at FROM stampede_order.restores) AND (backup_made_at >= @made) IS NOT TRUE);

UPDATE stampede_auth.accounts account JOIN stampede_replaced.same_accounts replaced USING (id)
SET account.blocked = replaced.blocked
WHERE @newer OR replaced.blocked;
UPDATE stampede_auth.accounts account JOIN stampede_replaced.same_accounts replaced USING (id)
SET account.password_hash = replaced.password_hash
WHERE @newer;
-- An e-mail address can reset the password, so an old one must not come back either. An older backup has no such column.
SET @has_email = @newer AND EXISTS (
    SELECT 1 FROM information_schema.columns WHERE table_schema = 'stampede_auth' AND table_name = 'accounts' AND column_name = 'email');
SET @update = IF(@has_email, 'UPDATE stampede_auth.accounts SET email = NULL, pending_email = NULL', 'DO 0');
PREPARE carry FROM @update;
EXECUTE carry;
SET @update = IF(@has_email,
    'UPDATE stampede_auth.accounts account JOIN stampede_replaced.same_accounts replaced USING (id) SET account.email = replaced.email', 'DO 0');
PREPARE carry FROM @update;
EXECUTE carry;
-- An account that was made and blocked since may still have a token. It comes along without its password.
INSERT INTO stampede_auth.accounts (id, username, username_key, admin, built_in, created_at, blocked)
SELECT id, username, username_key, FALSE, FALSE, created_at, TRUE FROM stampede_replaced.accounts
WHERE @newer AND blocked AND id NOT IN (SELECT id FROM stampede_replaced.same_accounts);
UPDATE stampede_auth.block_list SET version = version + 1;

UPDATE stampede_order.orders restored JOIN stampede_replaced.orders replaced USING (id)
SET restored.address = COALESCE(replaced.address, restored.address),
    restored.shipment = COALESCE(replaced.shipment, restored.shipment)
WHERE @newer OR (restored.shipment IS NULL AND (replaced.shipment IS NOT NULL
    OR JSON_VALUE(replaced.address, '$.revision' RETURNING SIGNED) > COALESCE(JSON_VALUE(restored.address, '$.revision' RETURNING SIGNED), 0)));

-- The provider does not know a refund that it has yet to accept, or whether the goods came back.
REPLACE INTO stampede_order.restored_refunds (order_id, restock)
SELECT id, NOT replaced.holds_stock
FROM stampede_order.orders restored JOIN stampede_replaced.orders replaced USING (id)
WHERE replaced.status IN ('REFUNDING', 'REFUNDED') AND restored.holds_stock;

-- Without their numbers, a refund of a part would be taken for a whole one.
REPLACE INTO stampede_order.outside_refunds (trade_number, refund_number)
SELECT trade_number, refund_number FROM stampede_replaced.outside_refunds;

INSERT INTO stampede_order.webhooks (id, url, secret, created_at)
SELECT id, url, secret, created_at FROM stampede_replaced.webhooks replaced WHERE @newer
ON DUPLICATE KEY UPDATE url = replaced.url;

DELETE FROM stampede_order.webhooks WHERE @newer AND id NOT IN (SELECT id FROM stampede_replaced.webhooks);

DELETE FROM stampede_order.webhook_messages
WHERE @newer AND (webhook_id, id) NOT IN (SELECT webhook_id, id FROM stampede_replaced.webhook_messages);

-- Payments and refunds are announced again when the provider confirms them. A new address would not be.
INSERT INTO stampede_order.webhook_messages (webhook_id, id, type, order_id, body, due_at)
SELECT webhook_id, id, replaced.type, replaced.order_id, replaced.body, UTC_TIMESTAMP(3)
FROM stampede_replaced.webhook_messages replaced LEFT JOIN stampede_order.webhook_messages restored USING (webhook_id, id)
WHERE @newer AND restored.id IS NULL AND replaced.type = 'order.address_changed'
    AND webhook_id IN (SELECT id FROM stampede_order.webhooks) AND replaced.order_id IN (SELECT id FROM stampede_order.orders)
ORDER BY id;

-- Data that was on hold itself does not know all shipments either.
UPDATE stampede_order.restores SET on_hold = FALSE
WHERE @newer AND NOT EXISTS (SELECT 1 FROM stampede_replaced.restores WHERE on_hold);

COMMIT;
