-- The two ways that units leave the stock. Stands between shared.lua and the scripts that do that.
-- args     maxBacklog
-- Returns  nil for them, while the sale is not ready

if not loaded or now < sale.readyAt then
  return nil
end

-- Gateways answer "sold out" from memory until their leases run out. Units freed meanwhile wait
-- for that, so the answer is the same everywhere and nobody wins unseen.
local frozen = now < sale.leaseUntil
local backlog = redis.call('XLEN', ORDERS)

-- Gives a ticket its units, and queues its order. Returns the ticket as JSON.
local function reserve(ticket)
  if sale.mode == 'tokens' then
    ticket.serials = redis.call('LPOP', TOKENS, ticket.quantity)
    for i, serial in ipairs(ticket.serials) do
      ticket.serials[i] = tonumber(serial)
    end
  end
  sale.available = sale.available - ticket.quantity
  sale.queued = sale.queued + ticket.quantity
  backlog = backlog + 1

  local json = cjson.encode(ticket)
  -- The total travels along, so MySQL's ledger learns of a restock before it needs the room.
  redis.call('XADD', ORDERS, '*', 'terms', sale.terms, 'epoch', sale.epoch, 'total', sale.total, 'reservation', json)
  touch(ticket.buyerId)
  return json
end

-- Keeps one run to a few milliseconds, however long the line is.
local SERVED_PER_STEP = 100

-- Hands free units to the head of the line. Returns how many.
local function serve_line()
  local count = math.min(sale.available, sale.waiting, args.maxBacklog - backlog, SERVED_PER_STEP)
  if count <= 0 or frozen or now < sale.startsAt or now >= sale.endsAt then
    return 0
  end
  local heads = redis.call('ZPOPMIN', LINE, count)
  for i = 1, #heads, 2 do
    local ticket = cjson.decode(redis.call('HGET', TICKETS, heads[i]))
    redis.call('HSET', TICKETS, ticket.id, reserve(ticket))
    redis.call('HDEL', WAITING, ticket.buyerId)
    redis.call('RPUSH', SERVED, (tonumber(heads[i + 1]) < AFTER_THE_DRAW and 'early:' or 'late:') .. ticket.buyerId)
  end
  sale.waiting = sale.waiting - count
  return count
end
