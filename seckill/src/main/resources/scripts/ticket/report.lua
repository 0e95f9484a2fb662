-- Applies a report from the order service: some batches are stored, and some tickets have ended.
-- args     OrderReport.java
-- Returns  true
--          nil if Redis has not reached the report's epoch; writes nothing
-- Reports are idempotent, because they can arrive twice, late and out of order.
--#include lib/sale.lua
--#include lib/tickets.lua

-- A rebuild that is under way may have read the ticket as live, and would undo the report.
if not loaded or sale.epoch < args.epoch then
  return nil
end

local changed = false

for _, ended in ipairs(args.endedTickets) do
  local ticket = read_ticket(ended.buyerId, hash_of(ended.key))
  if ticket and ticket.id == ended.id and not ENDED[ticket.state] and ticket.state ~= 'waiting' then
    changed = true
    if status_of(ticket) == 'reserved' then
      redis.call('HINCRBY', QUEUED, ticket.state, -ticket.quantity)
      sale.queued = sale.queued - ticket.quantity
    end
    -- "over_stock" means that the units never existed.
    if ended.outcome ~= 'over_stock' then
      sale.available = sale.available + ticket.quantity
      if ticket.serials then
        redis.call('RPUSH', SERIALS, unpack(ticket.serials))
      end
    end
    end_ticket(ticket, ended.outcome == 'released' and 'released' or 'failed')
  end
end

-- From now on, the other tickets of these batches read as "ordered".
for _, batch in ipairs(args.storedBatches) do
  local units = redis.call('HGET', QUEUED, batch)
  if units then
    changed = true
    redis.call('HDEL', QUEUED, batch)
    sale.queued = sale.queued - units
  end
end

if changed then
  save_sale(args.buyerIds)
end
return 'true'
