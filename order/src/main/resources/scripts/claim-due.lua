-- Hands out the payments that have been due longest. They stay in the queue, due again when the claim
-- ends, so those of an instance that dies are not lost.
-- KEYS: 1 the queue (sorted set of order ids, by due time)
-- ARGV: 1 now, 2 the claim's end, both in epoch milliseconds, 3 the most to hand out
-- Returns their order ids

local due = redis.call('ZRANGE', KEYS[1], '-inf', ARGV[1], 'BYSCORE', 'LIMIT', 0, ARGV[3])
for _, id in ipairs(due) do
  redis.call('ZADD', KEYS[1], ARGV[2], id)
end
return due
