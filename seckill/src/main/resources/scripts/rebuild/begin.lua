-- Step 1 of 4: empties a sale that needs loading, and gives it a new epoch. The line stays, because MySQL has no copy of it.
-- args     ledgerEpoch: the highest that MySQL is known to have, or 0
-- Returns  the new epoch
--          nil if the sale is loaded and not behind the ledger; writes nothing
-- From here on, the steps of any earlier rebuild are refused.
--#include lib/sale.lua

if loaded and sale.epoch >= args.ledgerEpoch then
  return nil
end

-- The clock keeps epochs rising even when Redis has forgotten the last one.
local epoch = math.max(now, (sale.epoch or 0) + 1, args.ledgerEpoch + 1)
redis.call('UNLINK', SALE, BUYERS, TICKETS, SERIALS, QUEUED)
redis.call('ZREM', DUE_LINES, sale_id)
redis.call('HSET', SALE, 'epoch', epoch)
return cjson.encode(epoch)
