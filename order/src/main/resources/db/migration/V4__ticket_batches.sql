-- A report in the outbox was {"saleId", "epoch", "tickets": {id: outcome}}. It becomes an OrderReport.
-- Only releases are kept. Seckill's conversion queues every other ticket again, and it is then reported anew.
UPDATE outbox
SET outcomes = JSON_OBJECT(
    'saleId', sale_id,
    'epoch', JSON_EXTRACT(outcomes, '$.epoch'),
    'storedBatches', JSON_ARRAY(),
    'buyerIds', JSON_ARRAY(),
    'endedTickets', COALESCE((
        SELECT JSON_ARRAYAGG(JSON_OBJECT(
            'id', orders.id, 'buyerId', CAST(orders.buyer_id AS CHAR), 'key', orders.request_key, 'outcome', 'released'))
        FROM JSON_TABLE(JSON_KEYS(outbox.outcomes, '$.tickets'), '$[*]'
            COLUMNS (id CHAR(28) CHARACTER SET ascii COLLATE ascii_bin PATH '$')) ticket
        JOIN orders ON orders.id = ticket.id
        WHERE NOT orders.holds_stock), JSON_ARRAY()))
WHERE JSON_CONTAINS_PATH(outcomes, 'one', '$.tickets');

-- A dead letter held one ticket as "reservation". It becomes a batch of that one ticket.
UPDATE set_aside
SET fields = JSON_REMOVE(
    JSON_SET(fields, '$.tickets', CONCAT('[', JSON_UNQUOTE(JSON_EXTRACT(fields, '$.reservation')), ']')), '$.reservation')
WHERE IF(JSON_VALID(fields), JSON_CONTAINS_PATH(fields, 'one', '$.reservation'), FALSE);
