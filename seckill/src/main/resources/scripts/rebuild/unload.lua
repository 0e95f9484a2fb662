-- One step of a repair: pauses a sale, and unloads it once MySQL has all that it sold.
-- Returns  true if it is not loaded now, so that a rebuild can begin
--          nil while its tickets are still in the stream; run again
-- A pause is short and each run renews it, so a repair that dies leaves the sale as it was.
--#include lib/sale.lua

local PAUSE_MILLIS = 2000

if not loaded then
  return 'true'
end

-- Other sales go on writing to the stream, so it is drained only up to where the pause began.
if now >= sale.readyAt or not sale.drainTo then
  local last = redis.call('XREVRANGE', STREAM, '+', '-', 'COUNT', 1)[1]
  sale.drainTo = last and last[1] or '0-1'
end
if redis.call('XRANGE', STREAM, '-', sale.drainTo, 'COUNT', 1)[1] then
  redis.call('HSET', SALE, 'readyAt', now + PAUSE_MILLIS, 'drainTo', sale.drainTo)
  return nil
end
redis.call('HDEL', SALE, 'row', 'readyAt')
return 'true'
