-- Each instance of the catalog keeps a search index, and reads the rows whose version is newer than its own.
ALTER TABLE products
    ADD search_version BIGINT NOT NULL DEFAULT 0,
    ADD KEY by_search_version (search_version);

-- One row. An edit locks it until its commit, so versions become visible in their order.
CREATE TABLE search_version (
    id      INT    NOT NULL PRIMARY KEY,
    version BIGINT NOT NULL
);
INSERT INTO search_version VALUES (1, 0);
