-- Puts a sale into its time slot or takes it out. A slot is listed for as long as it has a sale.
-- KEYS: 1 start times (sorted set), 2 the slot (hash), 3 the version of all slots (string)
-- ARGV: 1 start time, 2 the same in epoch milliseconds, 3 sale id, 4 its revision, or '' to take it out, 5 a new version
-- Returns nil

redis.call('SET', KEYS[3], ARGV[5])
if ARGV[4] ~= '' then
  redis.call('HSET', KEYS[2], ARGV[3], ARGV[4])
  redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1])
elseif redis.call('HDEL', KEYS[2], ARGV[3]) == 1 and redis.call('EXISTS', KEYS[2]) == 0 then
  redis.call('ZREM', KEYS[1], ARGV[1])
end
