CREATE TABLE IF NOT EXISTS sales (
    id BIGINT PRIMARY KEY,
    stock INT NOT NULL
);

CREATE TABLE IF NOT EXISTS orders (
    id BIGINT PRIMARY KEY,
    sale_id BIGINT NOT NULL,
    buyer BIGINT NOT NULL,
    KEY of_sale (sale_id)
);
