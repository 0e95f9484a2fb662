-- Run it once the services have stopped, before a backup is loaded. It keeps the list of erased accounts for after-restore.sql.
-- It only adds, so the list also outlives a restore that stops halfway.
CREATE DATABASE IF NOT EXISTS stampede_erased;
CREATE TABLE IF NOT EXISTS stampede_erased.erasures (account_id BIGINT NOT NULL PRIMARY KEY, created_at DATETIME(3) NOT NULL);
INSERT IGNORE INTO stampede_erased.erasures SELECT account_id, created_at FROM stampede_auth.erasures;
