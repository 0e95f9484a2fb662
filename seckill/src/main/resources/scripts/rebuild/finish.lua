-- Step 4 of 4: opens the sale.
-- args     epoch, row (JSON), terms (JSON), mode, limit, lineOpensAt, startsAt, endsAt, total
--          quietMillis: how long to sell nothing, so that leases which Redis has forgotten run out
-- Returns  true
--          nil if a newer rebuild has begun, or Redis has lost this one's work; writes nothing
--#include lib/sale.lua

if loaded or sale.epoch ~= args.epoch then
  return nil
end

redis.call('HSET', SALE,
  'row', args.row, 'terms', args.terms, 'mode', args.mode, 'limit', args.limit, 'lineOpensAt', args.lineOpensAt,
  'startsAt', args.startsAt, 'endsAt', args.endsAt, 'leaseUntil', 0, 'readyAt', now + args.quietMillis)
redis.call('HDEL', SALE, 'rebuiltUpTo', 'rebuiltUnits')
sale = {
  startsAt = args.startsAt, endsAt = args.endsAt, leaseUntil = 0,
  total = args.total, available = args.total - (sale.rebuiltUnits or 0), queued = 0, changes = 0,
}
save_sale({})
return 'true'
