-- Decides a batch of purchases, in order, and queues an order for each one that gets its units.
-- args     wishes: tickets to make, each {id, buyerId, key, quantity, wait, rank if it would wait, requestId?}
--          deadline: when the gateway stops waiting for the answer, or 0
--          maxBacklog, maxLine, leaseMillis, maxLeaseHolders
-- Returns  {decisions, lease?}: one {verdict, ticket?, tickets?, holdMillis?} for each wish
--          nil while the sale is not ready
-- A refusal writes nothing. Running twice, as after a reconnect, gives the same tickets.

local TICKETS_SHOWN = 20
-- Each newcomer to the line outdates the filter of holders, so a line that is growing gets no lease.
local QUIET_MILLIS_BEFORE_LEASE = 1000

local turned_away = false

local function refuse(verdict, buyer_id, has_had_tickets)
  return { verdict = verdict, tickets = has_had_tickets and tickets_of(buyer_id, 'g', TICKETS_SHOWN) or nil }
end

-- Before the start, a place depends on the buyer's rank alone: arriving early, retrying and rejoining gain nothing.
local function join_line(wish, rank)
  if redis.call('HEXISTS', WAITING, wish.buyerId) == 1 then
    return refuse('limit_reached', wish.buyerId, true)
  end
  if sale.waiting >= args.maxLine then
    return { verdict = 'line_full' }
  end
  local place = now < sale.startsAt and rank or AFTER_THE_DRAW + redis.call('HINCRBY', SALE, 'arrivals', 1)
  redis.call('ZADD', LINE, place, wish.id)
  redis.call('HSET', WAITING, wish.buyerId, wish.id)
  save_ticket(wish, cjson.encode(wish), 1)
  touch(wish.buyerId)
  sale.waiting = sale.waiting + 1
  sale.joinedAt = now
  redis.call('HSET', SALE, 'joinedAt', now)
  -- A running lease does not know this holder. So the buyer is told only once it has run out.
  return { verdict = 'accepted', ticket = ticket_view(wish, 'waiting'), holdMillis = frozen and sale.leaseUntil - now or nil }
end

local function repeat_of(ticket_id, wish)
  local ticket, first = read_ticket(ticket_id)
  -- MySQL does not keep `wait`, so a rebuilt ticket matches either.
  local same = first.quantity == wish.quantity and (first.wait == nil or first.wait == wish.wait)
  return same and { verdict = 'accepted', ticket = ticket } or { verdict = 'key_reused' }
end

-- The first answer that fits. The repeat comes first, so that a winner is never told "sold out".
local function decide(wish)
  local rank = wish.rank
  wish.rank = nil
  local earlier = redis.call('HGET', REQUESTS, wish.buyerId .. ':' .. wish.key)
  if earlier then
    return repeat_of(earlier, wish)
  end
  -- The buyer has been told to try again by now, and may already have heard "sold out".
  if args.deadline > 0 and now > args.deadline then
    return { verdict = 'unknown' }
  end
  if now >= sale.endsAt then
    return { verdict = 'ended' }
  end
  if now < (wish.wait and sale.lineOpensAt or sale.startsAt) then
    return { verdict = 'not_started' }
  end
  local held = redis.call('HGET', HELD, wish.buyerId)
  if (held or 0) + wish.quantity > sale.limit then
    return refuse('limit_reached', wish.buyerId, held)
  end
  -- Until nobody waits, purchases see no stock.
  local free = (frozen or sale.waiting > 0 or now < sale.startsAt) and 0 or sale.available
  if free >= wish.quantity then
    if backlog >= args.maxBacklog then
      return { verdict = 'backlogged' }
    end
    save_ticket(wish, reserve(wish), wish.quantity)
    return { verdict = 'accepted', ticket = ticket_view(wish, 'reserved') }
  end
  if wish.wait then
    return join_line(wish, rank)
  end
  if free > 0 then
    return { verdict = 'not_enough_stock' }
  end
  turned_away = true
  return refuse('sold_out', wish.buyerId, held)
end

-- Only at zero stock, so a freed unit ends the renewals and is on sale within one lease.
local function grant_lease()
  local holders = redis.call('HLEN', HELD)
  if holders > args.maxLeaseHolders or now < (sale.joinedAt or 0) + QUIET_MILLIS_BEFORE_LEASE then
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

-- The line first. A short one is then out of the way, and these buyers need not be turned away for it.
serve_line()
local decisions = {}
for i, wish in ipairs(args.wishes) do
  decisions[i] = decide(wish)
end
if touched[1] then
  save_counters()
end
return cjson.encode({ decisions = decisions, lease = turned_away and sale.available == 0 and grant_lease() or nil })
