-- Smaller copies of a picture, as JPEG. A picture that is small already has none.
CREATE TABLE thumbnails (
    name  VARCHAR(80) NOT NULL,
    size  VARCHAR(8)  NOT NULL,
    bytes MEDIUMBLOB  NOT NULL,
    PRIMARY KEY (name, size)
) CHARACTER SET ascii COLLATE ascii_bin;

-- The job that cleans a stored picture also makes its thumbnails.
UPDATE pictures SET cleaned = FALSE;

-- The cached copies of parents do not yet have their lowest price.
INSERT INTO evictions (cache_name, entry_id)
SELECT 'product', variant_of FROM products WHERE variant_of IS NOT NULL
UNION SELECT 'first-page', 0;
