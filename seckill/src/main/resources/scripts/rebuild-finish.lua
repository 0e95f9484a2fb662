-- Step 3 of 3: puts the sale on sale.
-- args     epoch, terms (JSON), mode, limit, seed, lineOpensAt, startsAt, endsAt, total, available
--          quietMillis: how long to sell nothing, so that leases which Redis has forgotten run out
-- Returns  true
--          nil if this rebuild has been overtaken or its work lost; writes nothing

if loaded or sale.epoch ~= args.epoch then
  return nil
end

redis.call('HSET', SALE,
  'terms', args.terms, 'mode', args.mode, 'limit', args.limit, 'seed', args.seed, 'lineOpensAt', args.lineOpensAt,
  'startsAt', args.startsAt, 'endsAt', args.endsAt, 'leaseUntil', 0, 'readyAt', now + args.quietMillis)
sale = { mode = args.mode, endsAt = args.endsAt, total = args.total, available = args.available, queued = 0, waiting = 0, changes = 0 }
save_counters()
return 'true'
