-- Step 4 of 4: opens the sale.
-- args     epoch; fields: SaleFields.java; total
--          quietMillis: how long to sell nothing, so that leases which Redis has forgotten run out
-- Returns  true
--          nil if a newer rebuild has begun, or Redis has lost this one's work; writes nothing
--#include lib/sale.lua

if loaded or sale.epoch ~= args.epoch then
  return nil
end

write_fields(args.fields)
redis.call('HSET', SALE, 'leaseUntil', 0, 'readyAt', now + args.quietMillis)
redis.call('HDEL', SALE, 'rebuiltUpTo', 'rebuiltUnits')
sale.total, sale.available = args.total, args.total - (sale.rebuiltUnits or 0)
sale.leaseUntil, sale.queued, sale.changes = 0, 0, 0
save_sale({})
return 'true'
