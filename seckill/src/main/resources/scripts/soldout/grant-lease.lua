-- Promises a gateway that a sold-out sale will sell nothing for a short time.
-- args     leaseMillis, maxHolders
-- Returns  {millis, limitPerBuyer, epoch, holders}, where holders counts the buyers who have had a ticket
--          nil if no lease is granted
--#include lib/sale.lua

-- Each new buyer in the line makes the Bloom filter of holders wrong, so a growing line gets no lease.
local QUIET_MILLIS_BEFORE_LEASE = 1000

-- Only at zero stock. A unit that comes back ends the renewals, and is on sale within one lease.
if not ready or sale.available > 0 or now < sale.startsAt or now >= sale.endsAt then
  return nil
end
-- Buyers are never removed from this hash within an epoch, so its size works as a version number for the filter.
local holders = redis.call('HLEN', BUYERS)
if holders > args.maxHolders or now < (sale.joinedAt or 0) + QUIET_MILLIS_BEFORE_LEASE then
  return nil
end

-- A lease that has most of its time left is shared, which saves a sync to disk.
if sale.leaseUntil - now < args.leaseMillis / 2 then
  sale.leaseUntil = now + args.leaseMillis
  redis.call('HSET', SALE, 'leaseUntil', sale.leaseUntil)
end
-- One millisecond less, because the clock is rounded down.
local millis = math.min(sale.leaseUntil, sale.endsAt) - now - 1
return cjson.encode({ millis = millis, limitPerBuyer = sale.limit, epoch = sale.epoch, holders = holders })
