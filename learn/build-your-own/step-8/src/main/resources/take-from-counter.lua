-- Takes one unit for a buyer and queues the order. Redis runs nothing else meanwhile.
-- KEYS: 1 stock (a number), 2 winners (a hash: buyer -> "order id:idempotency key"), 3 orders (a stream)
-- ARGV: 1 buyer, 2 idempotency key, 3 the id for a new order, 4 the sale's id
-- Returns the order's id, or LIMIT_REACHED, NO_SUCH_SALE or SOLD_OUT.

-- A repeat must get its first answer, so this comes before the stock.
local earlier = redis.call('HGET', KEYS[2], ARGV[1])
if earlier then
  local order_id, key = string.match(earlier, '^(%d+):(.*)$')
  if key == ARGV[2] then return order_id end
  return 'LIMIT_REACHED'
end

local stock = redis.call('GET', KEYS[1])
if not stock then return 'NO_SUCH_SALE' end
if tonumber(stock) < 1 then return 'SOLD_OUT' end

-- A script is never rolled back, so it writes only after all its checks.
redis.call('DECR', KEYS[1])
redis.call('HSET', KEYS[2], ARGV[1], ARGV[3] .. ':' .. ARGV[2])
redis.call('XADD', KEYS[3], '*', 'id', ARGV[3], 'saleId', ARGV[4], 'buyer', ARGV[1])
return ARGV[3]
