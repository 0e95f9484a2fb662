-- Each sale's overdue orders are found by themselves, so that a large sale's do not hold up another's.
ALTER TABLE orders
    DROP KEY by_deadline,
    ADD KEY by_deadline (status, payment_started, sale_id, pay_by);
