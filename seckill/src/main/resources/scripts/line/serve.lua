-- Gives free units to the head of a sale's line, one step at a time. A line with nothing more to serve is no longer due.
-- args     maxBacklog; allowed: the buyers at the head whom the caller has found not to be blocked
-- Returns  how many buyers got a unit
--          nil if the sale is not ready
--#include lib/sale.lua
--#include lib/tickets.lua

if not ready then
  return nil
end

-- The head may have changed since the caller read it. Serving stops before the first buyer who is not allowed.
local function allowed_at_head()
  local allowed = {}
  for _, buyer_id in ipairs(args.allowed) do
    allowed[buyer_id] = true
  end
  local head, count = redis.call('ZRANGE', LINE, 0, #args.allowed), 0
  while allowed[head[count + 1]] do
    count = count + 1
  end
  return count
end

local room = args.maxBacklog - (redis.call('GET', BACKLOG) or 0)
local open = now >= sale.startsAt and now < sale.endsAt and now >= sale.leaseUntil
local count = open and math.max(math.min(sale.available, room, allowed_at_head()), 0) or 0

if count > 0 then
  local tickets, buyer_ids = {}, {}
  local heads = redis.call('ZPOPMIN', LINE, count)
  for i = 1, count do
    local buyer_id, place = heads[2 * i - 1], tonumber(heads[2 * i])
    local waiting = cjson.decode(redis.call('HGET', WAITING, buyer_id))
    redis.call('HDEL', WAITING, buyer_id)
    redis.call('RPUSH', SERVED, (place < AFTER_THE_DRAW and 'early:' or 'late:') .. buyer_id)
    tickets[i], buyer_ids[i] = read_ticket(buyer_id, hash_of(waiting.key)), buyer_id
    tickets[i].key, tickets[i].requestId = waiting.key, waiting.requestId
    tickets[i].serials = sale.mode == 'tokens' and redis.call('LPOP', SERIALS, 1) or nil
  end
  local batch = queue_batch(tickets, true)
  for _, ticket in ipairs(tickets) do
    ticket.state = batch
    write_ticket(ticket)
  end
  sale.available = sale.available - count
  save_sale(buyer_ids)
end

if sale.waiting == 0 or sale.available == 0 or now >= sale.endsAt then
  redis.call('ZREM', DUE_LINES, sale_id)
end
return cjson.encode(count)
