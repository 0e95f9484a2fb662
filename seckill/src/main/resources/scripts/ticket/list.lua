-- Reads some tickets of each of some buyers, newest first.
-- args     buyerIds, count; cursor, optional: the "next" of the page before
-- Returns  a page {items, next?} for each buyer
--          nil if the sale is not loaded
--#include lib/sale.lua
--#include lib/tickets.lua

if not loaded then
  return nil
end

local pages = {}
for i, buyer_id in ipairs(args.buyerIds) do
  local tickets, next_cursor = tickets_from(buyer_id, args.cursor or read_buyer(buyer_id).latest, args.count)
  pages[i] = '{"items":' .. json_list(tickets) .. ',"next":' .. cjson.encode(next_cursor or cjson.null) .. '}'
end
return '[' .. table.concat(pages, ',') .. ']'
