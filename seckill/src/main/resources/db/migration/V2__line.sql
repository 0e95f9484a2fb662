ALTER TABLE sales
    -- NULL if buyers can join the line only once the sale is open.
    ADD line_opens_at DATETIME(3) NULL,
    -- Decides the order of those who join before the start, and is secret until then.
    ADD seed          CHAR(64)    NULL COLLATE ascii_bin;

UPDATE sales SET seed = LOWER(HEX(RANDOM_BYTES(32)));

ALTER TABLE sales MODIFY seed CHAR(64) NOT NULL COLLATE ascii_bin;
