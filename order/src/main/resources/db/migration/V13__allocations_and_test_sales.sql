-- The units that a sale has taken from the inventory. Lock the sale's ledger first. The row goes when the sale is settled.
-- A sale has two rows for a moment when an edit gives it another product.
CREATE TABLE allocations (
    sale_id    BIGINT   NOT NULL,
    product_id BIGINT   NOT NULL,
    units      INT      NOT NULL CHECK (units > 0),
    revision   CHAR(28) NOT NULL COLLATE ascii_bin,
    PRIMARY KEY (sale_id, product_id)
);

-- The sale's unsold units are back in the inventory. It takes no more tickets, and units that its orders free go there too.
ALTER TABLE sale_ledger ADD settled BOOLEAN NOT NULL DEFAULT FALSE;

-- Sales that a load test has made. Their orders are not to be shipped.
CREATE TABLE test_sales (
    sale_id BIGINT NOT NULL PRIMARY KEY
);
