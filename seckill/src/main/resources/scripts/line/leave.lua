-- Takes a buyer out of the line, if this is their waiting ticket.
-- args     buyerId, ticketId
-- Returns  true if the buyer has left now, else false
--          nil if the sale is not loaded
--#include lib/sale.lua
--#include lib/tickets.lua

if not loaded then
  return nil
end
local waiting = cjson.decode(redis.call('HGET', WAITING, args.buyerId) or '{}')
if waiting.id ~= args.ticketId or now >= sale.endsAt then
  return 'false'
end
redis.call('ZREM', LINE, args.buyerId)
redis.call('HDEL', WAITING, args.buyerId)
end_ticket(read_ticket(args.buyerId, hash_of(waiting.key)), 'left')
save_sale({ args.buyerId })
return 'true'
