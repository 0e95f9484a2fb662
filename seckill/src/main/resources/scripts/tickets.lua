-- Reads some tickets of each of some buyers, newest first.
-- args     buyerIds, before: a ticket id, count
-- Returns  a list of tickets for each buyer
--          nil if the sale is not loaded

if not loaded then
  return nil
end
local lists = {}
for i, buyer_id in ipairs(args.buyerIds) do
  lists[i] = json_list(tickets_of(buyer_id, args.before, args.count))
end
return '[' .. table.concat(lists, ',') .. ']'
