-- Makes the ranking equal to the order service's totals. If it already is, this writes nothing.
-- KEYS: 1 the ranking (sorted set)
-- ARGV: for each product, its units and its id
-- Returns nothing

local same = redis.call('ZCARD', KEYS[1]) == #ARGV / 2
for i = 1, #ARGV, 2 do
  same = same and tonumber(redis.call('ZSCORE', KEYS[1], ARGV[i + 1])) == tonumber(ARGV[i])
end
if same then
  return
end

redis.call('DEL', KEYS[1])
if #ARGV > 0 then
  redis.call('ZADD', KEYS[1], unpack(ARGV))
end
