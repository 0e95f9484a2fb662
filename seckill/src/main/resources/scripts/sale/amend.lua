-- Brings a restock or an early close from MySQL into Redis.
-- args     total, endsAt: as MySQL has them; maxSerials: the most to push in one run
-- Returns  the sale; if its total is still short, run again
--          nil if it is not loaded
-- Both values are absolute and move one way, so a repeat or a stale call changes nothing.
--#include lib/sale.lua

if not loaded then
  return nil
end

if args.endsAt < sale.endsAt then
  sale.endsAt = args.endsAt
  redis.call('HSET', SALE, 'endsAt', sale.endsAt)
end

local added = args.total - sale.total
if added > 0 then
  if sale.mode == 'tokens' then
    added = math.min(added, args.maxSerials)
    local serials = {}
    for i = 1, added do
      serials[i] = sale.total + i
    end
    redis.call('RPUSH', SERIALS, unpack(serials))
  end
  sale.total = sale.total + added
  sale.available = sale.available + added
  save_sale({})
end
expire_if_ended()
return sale_json()
