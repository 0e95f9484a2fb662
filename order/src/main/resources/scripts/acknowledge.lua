-- Acknowledges and deletes stream entries, and takes their tickets off the backlog.
-- KEYS: 1 the stream, 2 the backlog (string)
-- ARGV: 1 the consumer group; then for each entry its id and how many tickets it holds
-- Returns nil
-- An entry that another instance has already deleted does not count twice.

local tickets = 0
for i = 2, #ARGV, 2 do
  redis.call('XACK', KEYS[1], ARGV[1], ARGV[i])
  tickets = tickets + redis.call('XDEL', KEYS[1], ARGV[i]) * ARGV[i + 1]
end

-- An empty stream also corrects a count that a malformed entry has made wrong.
if redis.call('XLEN', KEYS[1]) == 0 then
  redis.call('DEL', KEYS[2])
else
  redis.call('DECRBY', KEYS[2], tickets)
end
