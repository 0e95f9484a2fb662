-- Step 2 of 4, repeated: adds some tickets from MySQL, or some serial numbers that are on sale.
-- args     epoch; tickets: by rising id; serials: rising. Both continue where the last step ended.
-- Returns  true
--          nil if a newer rebuild has begun, or Redis has lost this one's work; writes nothing
-- Running twice adds nothing twice.
--#include lib/sale.lua
--#include lib/tickets.lua

if loaded or sale.epoch ~= args.epoch then
  return nil
end

local last_id = redis.call('HGET', SALE, 'rebuiltUpTo') or ''
if args.tickets[1] and args.tickets[1].id > last_id then
  local held = sale.rebuiltUnits or 0
  for _, ticket in ipairs(args.tickets) do
    held = held + (ENDED[ticket.status] and 0 or ticket.quantity)
    ticket.state, ticket.wait = ticket.status, '?'
    forget_ended_tickets(add_ticket(ticket))
  end
  redis.call('HSET', SALE, 'rebuiltUpTo', args.tickets[#args.tickets].id, 'rebuiltUnits', held)
end

if args.serials[1] and args.serials[1] > tonumber(redis.call('LINDEX', SERIALS, -1) or 0) then
  redis.call('RPUSH', SERIALS, unpack(args.serials))
end
return 'true'
