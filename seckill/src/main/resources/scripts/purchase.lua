-- Decides a batch of purchases, in order, and queues an order for each one it accepts.
-- args     wishes: reservations to make, each {id, buyerId, key, quantity}
--          maxBacklog, leaseMillis, maxLeaseHolders
-- Returns  {decisions, lease?}: one {verdict, ticket?, tickets?} for each wish
--          nil while the sale is not ready
-- A refusal writes nothing. Running twice, as after a reconnect, gives the same tickets.

if not loaded or now < sale.readyAt then
  return nil
end

local TICKETS_SHOWN = 20

-- Gateways answer "sold out" from memory until their leases run out. Units freed meanwhile wait
-- for that, so the answer is the same everywhere and no buyer joins the holders unseen.
local frozen = now < sale.leaseUntil
local backlog = redis.call('XLEN', ORDERS)
local sold, turned_away = false, false

local function refuse(verdict, buyer_id, has_had_tickets)
  return { verdict = verdict, tickets = has_had_tickets and tickets_of(buyer_id, 'g', TICKETS_SHOWN) or nil }
end

local function reserve(wish)
  if sale.mode == 'tokens' then
    wish.serials = redis.call('LPOP', TOKENS, wish.quantity)
    for i, serial in ipairs(wish.serials) do
      wish.serials[i] = tonumber(serial)
    end
  end
  sale.available = sale.available - wish.quantity
  sale.queued = sale.queued + wish.quantity
  backlog = backlog + 1
  sold = true
  local reservation = save_ticket(wish, wish.quantity)
  -- The total travels along, so MySQL's ledger learns of a restock before it needs the room.
  redis.call('XADD', ORDERS, '*', 'terms', sale.terms, 'epoch', sale.epoch, 'total', sale.total, 'reservation', reservation)
  return { verdict = 'accepted', ticket = ticket_view(wish, 'reserved') }
end

-- The first answer that fits. The repeat comes first, so that a winner is never told "sold out".
local function decide(wish)
  local earlier = redis.call('HGET', REQUESTS, wish.buyerId .. ':' .. wish.key)
  if earlier then
    local ticket = read_ticket(earlier)
    return ticket.quantity == wish.quantity and { verdict = 'accepted', ticket = ticket } or { verdict = 'key_reused' }
  end
  if now >= sale.endsAt then
    return { verdict = 'ended' }
  end
  if now < sale.startsAt then
    return { verdict = 'not_started' }
  end
  local held = redis.call('HGET', HELD, wish.buyerId)
  if (held or 0) + wish.quantity > sale.limit then
    return refuse('limit_reached', wish.buyerId, held)
  end
  if frozen or sale.available == 0 then
    turned_away = true
    return refuse('sold_out', wish.buyerId, held)
  end
  if sale.available < wish.quantity then
    return { verdict = 'not_enough_stock' }
  end
  if backlog >= args.maxBacklog then
    return { verdict = 'backlogged' }
  end
  return reserve(wish)
end

-- Only at zero stock, so a freed unit ends the renewals and is on sale within one lease.
local function grant_lease()
  local holders = redis.call('HLEN', HELD)
  if holders > args.maxLeaseHolders then
    return nil
  end
  -- Most of a running lease is as good as a new one, and needs no sync to disk.
  if sale.leaseUntil - now < args.leaseMillis / 2 then
    sale.leaseUntil = now + args.leaseMillis
    redis.call('HSET', SALE, 'leaseUntil', sale.leaseUntil)
  end
  -- Less 1, because `now` is rounded down. Within an epoch holders are only added, so their number names the set.
  local millis = math.min(sale.leaseUntil, sale.endsAt) - now - 1
  return { millis = millis, limitPerBuyer = sale.limit, epoch = sale.epoch, holders = holders }
end

local decisions = {}
for i, wish in ipairs(args.wishes) do
  decisions[i] = decide(wish)
end
if sold then
  save_counters()
end
return cjson.encode({ decisions = decisions, lease = turned_away and sale.available == 0 and grant_lease() or nil })
