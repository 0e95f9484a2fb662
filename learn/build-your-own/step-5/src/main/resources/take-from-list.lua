-- Takes one unit for a buyer, from a list with an element for each unit. Redis runs nothing else meanwhile.
-- KEYS: 1 stock (a list), 2 winners (a hash: buyer -> "order id:idempotency key")
-- ARGV: 1 buyer, 2 idempotency key, 3 the id for a new order
-- Returns the order's id, or LIMIT_REACHED, NO_SUCH_SALE or SOLD_OUT.

-- A repeat must get its first answer, so this comes before the stock.
local earlier = redis.call('HGET', KEYS[2], ARGV[1])
if earlier then
  local order_id, key = string.match(earlier, '^(%d+):(.*)$')
  if key == ARGV[2] then return order_id end
  return 'LIMIT_REACHED'
end

-- LPOP checks and takes in one command.
if not redis.call('LPOP', KEYS[1]) then
  -- Redis deletes an empty list, so only its winners show that the sale exists.
  if redis.call('EXISTS', KEYS[2]) == 0 then return 'NO_SUCH_SALE' end
  return 'SOLD_OUT'
end

redis.call('HSET', KEYS[2], ARGV[1], ARGV[3] .. ':' .. ARGV[2])
return ARGV[3]
