-- Gives the caller a moment at which to call the provider. Turns are evenly spaced, for all instances together.
-- KEYS: 1 the next free turn (string, in microseconds by Redis's clock)
-- ARGV: 1 microseconds between turns, 2 the most microseconds that the caller would wait
-- Returns the microseconds until the caller's turn
--         -1 if that is too long; writes nothing

-- A turn is not worth a sync to disk.
redis.set_repl(redis.REPL_NONE)

local clock = redis.call('TIME')
local now = clock[1] * 1000000 + clock[2]
local turn = math.max(tonumber(redis.call('GET', KEYS[1])) or 0, now)
if turn - now > tonumber(ARGV[2]) then
  return -1
end
redis.call('SET', KEYS[1], turn + ARGV[1])
return turn - now
