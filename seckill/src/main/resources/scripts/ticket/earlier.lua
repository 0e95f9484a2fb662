-- Finds the earlier tickets that explain why some purchases got no new one.
-- args     a list of purchases
-- Returns  for each purchase one of:
--            {repeated: ticket}  the same purchase has succeeded before
--            {keyReused: true}   its key has succeeded with another body
--            {latest: tickets}   the buyer's latest tickets, left out if there are none
--          nil if the sale is not loaded
--#include lib/sale.lua
--#include lib/tickets.lua

local TICKETS_SHOWN = 20

if not loaded then
  return nil
end

local function look_up(purchase)
  local first = read_ticket(purchase.buyerId, hash_of(purchase.key))
  if not first then
    local latest = tickets_from(purchase.buyerId, read_buyer(purchase.buyerId).latest, TICKETS_SHOWN)
    return { keyReused = false, latest = latest[1] and latest or nil }
  end
  local same_wait = first.wait == '?' or (first.wait == '1') == purchase.wait
  if first.quantity == purchase.quantity and same_wait then
    return { keyReused = false, repeated = ticket_view(first) }
  end
  return { keyReused = true }
end

local found = {}
for i, purchase in ipairs(args) do
  found[i] = look_up(purchase)
end
return cjson.encode(found)
