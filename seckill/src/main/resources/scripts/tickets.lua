-- Reads some of one buyer's tickets, newest first.
-- args     buyerId, before: a ticket id, count
-- Returns  a list of tickets
--          nil if the sale is not loaded

if not loaded then
  return nil
end
local tickets = tickets_of(args.buyerId, args.before, args.count)
return tickets and cjson.encode(tickets) or '[]'
