-- It has a row once the shop has been started with 64 partitions.
CREATE TABLE wide_partitions (
    used BOOLEAN NOT NULL PRIMARY KEY
);

-- Sales that Redis had and MySQL did not know, as after a restore. They show as drift until they are repaired.
CREATE TABLE recovered_sales (
    sale_id BIGINT      NOT NULL PRIMARY KEY,
    seen_at DATETIME(3) NOT NULL
);
