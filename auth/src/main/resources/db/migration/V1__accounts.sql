CREATE TABLE accounts (
    id            BIGINT       NOT NULL AUTO_INCREMENT PRIMARY KEY,
    username      VARCHAR(64)  NOT NULL,
    -- The name as it is compared. Java folds the case, so the collation must fold nothing more.
    username_key  VARCHAR(255) NOT NULL COLLATE utf8mb4_0900_bin,
    -- NULL for a test buyer, who has a token but cannot sign in.
    password_hash VARCHAR(255) NULL,
    admin         BOOLEAN      NOT NULL,
    -- The shop made this login, and its password follows the settings.
    built_in      BOOLEAN      NOT NULL,
    UNIQUE KEY one_per_name (username_key)
) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_ai_ci;

CREATE TABLE refresh_tokens (
    -- SHA-256, so that a copy of this table signs nobody in.
    token_hash CHAR(64)    NOT NULL PRIMARY KEY,
    -- Shared by all the tokens that descend from one login.
    family     CHAR(28)    NOT NULL,
    account_id BIGINT      NOT NULL,
    expires_at DATETIME(3) NOT NULL,
    used_at    DATETIME(3) NULL,
    KEY by_family (family),
    KEY by_account (account_id),
    KEY by_expiry (expires_at)
) CHARACTER SET ascii COLLATE ascii_bin;
