-- Takes a buyer's ticket out of the line, if it is still waiting.
-- args     buyerId, ticketId
-- Returns  a list of that ticket as it is now; an empty one if the buyer has no such ticket
--          nil if the sale is not loaded

if not loaded then
  return nil
end
if not redis.call('ZSCORE', BY_BUYER, args.buyerId .. ':' .. args.ticketId) then
  return '[]'
end
if read_ticket(args.ticketId).status == 'waiting' then
  redis.call('ZREM', LINE, args.ticketId)
  redis.call('HDEL', WAITING, args.buyerId)
  redis.call('HSET', STATUSES, args.ticketId, 'left')
  redis.call('HINCRBY', HELD, args.buyerId, -1)
  sale.waiting = sale.waiting - 1
  touch(args.buyerId)
  save_counters()
end
local ticket = read_ticket(args.ticketId)
return cjson.encode({ ticket })
