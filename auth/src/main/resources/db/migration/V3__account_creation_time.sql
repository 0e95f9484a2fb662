-- Nobody knows when the existing accounts were created. They get 1970, which is older than any age rule.
ALTER TABLE accounts ADD COLUMN created_at DATETIME(3) NOT NULL DEFAULT '1970-01-01 00:00:00';

-- New accounts get the current time. The services' connections use UTC.
ALTER TABLE accounts MODIFY COLUMN created_at DATETIME(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3);
