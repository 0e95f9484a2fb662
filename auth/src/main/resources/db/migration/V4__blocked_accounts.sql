ALTER TABLE accounts
    ADD blocked BOOLEAN NOT NULL DEFAULT FALSE,
    ADD KEY by_blocked (blocked);

-- One row. Its version rises whenever an account is blocked or unblocked, so that gateways need not read the list.
CREATE TABLE block_list (
    id      INT    NOT NULL PRIMARY KEY,
    version BIGINT NOT NULL
);

INSERT INTO block_list VALUES (1, 0);
