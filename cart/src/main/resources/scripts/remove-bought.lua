-- Takes what a checkout bought out of a cart, and leaves what was added since.
-- KEYS: 1 the cart (hash: product -> quantity), 2 the last checkout that was taken out (string),
--       3 prices (hash: product -> cents when it was added)
-- ARGV: 1 the checkout's number, 2 seconds to remember it, then a product and a quantity for each line
-- Returns nil. A repeat writes nothing.

if tonumber(redis.call('GET', KEYS[2]) or 0) >= tonumber(ARGV[1]) then
  return
end
redis.call('SET', KEYS[2], ARGV[1], 'EX', ARGV[2])
for i = 3, #ARGV, 2 do
  -- HINCRBY keeps the line's expiry, where HSET would clear it.
  if redis.call('HINCRBY', KEYS[1], ARGV[i], -ARGV[i + 1]) <= 0 then
    redis.call('HDEL', KEYS[1], ARGV[i])
    redis.call('HDEL', KEYS[3], ARGV[i])
  end
end
