ALTER TABLE accounts
    -- In lower case. An address is pending until the link that was mailed to it is followed.
    ADD email         VARCHAR(254) NULL COLLATE ascii_bin,
    ADD pending_email VARCHAR(254) NULL COLLATE ascii_bin,
    -- For its mail.
    ADD language      VARCHAR(8)   NOT NULL DEFAULT 'en',
    ADD time_zone     VARCHAR(64)  NOT NULL DEFAULT 'UTC',
    -- Rises when the password changes. Logins and links of an earlier generation have ended.
    ADD generation    INT          NOT NULL DEFAULT 0,
    ADD UNIQUE KEY one_per_email (email);

-- The gateways refuse these access tokens. A row is needed until the last of them has expired.
CREATE TABLE ended_logins (
    account_id   BIGINT      NOT NULL PRIMARY KEY,
    generation   INT         NOT NULL,
    kept_login   CHAR(28)    NULL,
    needed_until DATETIME(3) NOT NULL,
    KEY by_time (needed_until)
) CHARACTER SET ascii COLLATE ascii_bin;

-- Links that confirm an address or reset a password.
CREATE TABLE links (
    -- SHA-256, so that a copy of this table opens no account.
    token_hash CHAR(64)     NOT NULL PRIMARY KEY,
    purpose    VARCHAR(16)  NOT NULL,
    account_id BIGINT       NOT NULL,
    generation INT          NOT NULL,
    -- Where it was mailed to. NULL if the admin has made it.
    email      VARCHAR(254) NULL,
    expires_at DATETIME(3)  NOT NULL,
    KEY by_account (account_id),
    KEY by_expiry (expires_at)
) CHARACTER SET ascii COLLATE ascii_bin;

-- It now also limits mail and changes of an account.
RENAME TABLE login_failures TO throttles;
ALTER TABLE throttles RENAME COLUMN name_hash TO key_hash;

-- The browsers and the IP addresses from which a name has signed in, as hashes.
CREATE TABLE known_callers (
    name_hash   CHAR(64)    NOT NULL,
    caller_hash CHAR(64)    NOT NULL,
    seen_at     DATETIME(3) NOT NULL,
    PRIMARY KEY (name_hash, caller_hash)
) CHARACTER SET ascii COLLATE ascii_bin;

-- The accounts that were erased, so that a restore erases them again. A restore of an older backup makes this table itself.
CREATE TABLE IF NOT EXISTS erasures (
    account_id BIGINT      NOT NULL PRIMARY KEY,
    created_at DATETIME(3) NOT NULL
);

-- Mail that has yet to be sent, and erasures that order has yet to be told of.
CREATE TABLE outbox (
    id       BIGINT      NOT NULL AUTO_INCREMENT PRIMARY KEY,
    kind     VARCHAR(32) NOT NULL,
    lane     BIGINT      NOT NULL,
    body     MEDIUMTEXT  NOT NULL,
    attempts INT         NOT NULL DEFAULT 0,
    due_at   DATETIME(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3),
    KEY by_lane (kind, lane, due_at)
) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

-- Order's notices that have been queued lately, so that a repeat makes no second mail.
CREATE TABLE queued_notices (
    key_hash  CHAR(64)    NOT NULL PRIMARY KEY,
    queued_at DATETIME(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3),
    KEY by_time (queued_at)
) CHARACTER SET ascii COLLATE ascii_bin;

-- What the demo's SMTP server has received. It is encrypted, because it has links in it.
CREATE TABLE demo_inbox (
    id         BIGINT     NOT NULL AUTO_INCREMENT PRIMARY KEY,
    account_id BIGINT     NOT NULL,
    message    MEDIUMBLOB NOT NULL
);
