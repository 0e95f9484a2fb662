-- Reads some tickets of each of some buyers, newest first.
-- args     buyerIds, count; afterKey, optional: the key of the last ticket on the page before
-- Returns  a list of tickets for each buyer
--          nil if the sale is not loaded
--#include lib/sale.lua
--#include lib/tickets.lua

if not loaded then
  return nil
end

local function first_key(buyer_id)
  if not args.afterKey then
    return read_buyer(buyer_id).latest
  end
  local last_shown = read_ticket(buyer_id, args.afterKey)
  return last_shown and last_shown.previous or ''
end

local lists = {}
for i, buyer_id in ipairs(args.buyerIds) do
  lists[i] = json_list(tickets_from(buyer_id, first_key(buyer_id), args.count))
end
return '[' .. table.concat(lists, ',') .. ']'
