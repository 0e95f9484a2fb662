ALTER TABLE sales
    -- Rises with every change but a restock. Within one version the total only rises, and the end only falls.
    ADD version         INT          NOT NULL DEFAULT 0,
    -- The ids of all the sales that share this one's limit, itself included: rising, with commas.
    ADD sibling_group   VARCHAR(1000) NULL,
    ADD invite_only     BOOLEAN      NOT NULL DEFAULT FALSE,
    ADD accounts_before DATETIME(3)  NULL;

CREATE TABLE invitations (
    -- The first sale of a group of siblings, or a sale that has none.
    group_id BIGINT      NOT NULL,
    code     VARCHAR(64) NOT NULL,
    -- NULL until the code is used.
    buyer_id BIGINT      NULL,
    PRIMARY KEY (group_id, code),
    UNIQUE KEY one_per_buyer (group_id, buyer_id)
) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;

-- What an admin has created with an idempotency key.
CREATE TABLE creations (
    kind        VARCHAR(16)  NOT NULL,
    admin_id    BIGINT       NOT NULL,
    request_key VARCHAR(128) NOT NULL,
    body_hash   CHAR(64)     NOT NULL,
    created_id  BIGINT       NOT NULL,
    PRIMARY KEY (kind, admin_id, request_key)
) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;
