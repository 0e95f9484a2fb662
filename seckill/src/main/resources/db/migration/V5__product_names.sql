-- The newest rename that the catalog has sent for each product.
CREATE TABLE product_names (
    product_id BIGINT       NOT NULL PRIMARY KEY,
    number     BIGINT       NOT NULL,
    name       VARCHAR(200) NOT NULL
) CHARACTER SET utf8mb4 COLLATE utf8mb4_0900_bin;
