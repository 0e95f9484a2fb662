-- The newest rename that the catalog has sent for each product.
CREATE TABLE product_names (
    product_id BIGINT       NOT NULL PRIMARY KEY,
    number     BIGINT       NOT NULL,
    name       VARCHAR(200) NOT NULL
);
