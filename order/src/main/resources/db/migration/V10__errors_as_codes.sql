-- These columns held an English sentence. Now they hold an error's code and arguments, as JSON.
ALTER TABLE payments MODIFY problem TEXT NULL;
UPDATE payments SET problem = JSON_OBJECT('code', 'stored_text', 'args', JSON_OBJECT('text', problem))
WHERE NOT JSON_VALID(problem);

ALTER TABLE bill_days MODIFY problem TEXT NULL;
UPDATE bill_days SET problem = JSON_OBJECT('code', 'stored_text', 'args', JSON_OBJECT('text', problem))
WHERE NOT JSON_VALID(problem);

ALTER TABLE webhooks MODIFY disabled_reason TEXT NULL;
UPDATE webhooks SET disabled_reason = JSON_OBJECT('code', 'stored_text', 'args', JSON_OBJECT('text', disabled_reason))
WHERE NOT JSON_VALID(disabled_reason);

ALTER TABLE webhook_messages MODIFY problem TEXT NULL;
UPDATE webhook_messages SET problem = JSON_OBJECT('code', 'stored_text', 'args', JSON_OBJECT('text', problem))
WHERE NOT JSON_VALID(problem);
