CREATE TABLE IF NOT EXISTS sales (
    id BIGINT PRIMARY KEY,
    stock INT NOT NULL,
    pay_within_seconds INT NOT NULL
);

CREATE TABLE IF NOT EXISTS orders (
    id BIGINT PRIMARY KEY,
    sale_id BIGINT NOT NULL,
    buyer BIGINT NOT NULL,
    status VARCHAR(10) NOT NULL,
    pay_by DATETIME(3) NOT NULL,
    KEY due (status, pay_by),
    UNIQUE KEY one_for_each_buyer (sale_id, buyer)
);
