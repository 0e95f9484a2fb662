-- Puts buyers into the line, for purchases that asked to wait and found no unit.
-- args     purchases; ranks: for each, its buyer's rank in the draw, as text; deadline; maxLine
-- Returns  for each purchase {ticket, delayMillis} or {refusal}
--          nil if the sale or a sibling is not ready, or an edit has paused joins
--#include lib/sale.lua
--#include lib/tickets.lua
--#include lib/siblings.lua

local CROWD = 10 -- joins in one batch

local buyer_ids = {}
for i, purchase in ipairs(args.purchases) do
  buyer_ids[i] = purchase.buyerId
end
local paused = now < (sale.joinsPausedUntil or 0) and (sale.version or 0) <= sale.joinsPausedVersion -- See pause-joins.lua.
local held_elsewhere = ready and not paused and held_in_siblings(sale, KEY_COUNT, buyer_ids, now)
if not held_elsewhere then
  return nil
end

-- Time has passed since purchase.lua, so its checks are made again.
local function refusal_of(purchase)
  if read_ticket(purchase.buyerId, hash_of(purchase.key)) then return 'key_reused' end
  if args.deadline > 0 and now > args.deadline then return 'outcome_unknown' end
  if now >= sale.endsAt then return 'ended' end
  if now < sale.lineOpensAt then return 'not_started' end
  local held = read_buyer(purchase.buyerId).held + (held_elsewhere[purchase.buyerId] or 0)
  if held >= sale.limit then return 'limit_reached' end
  if redis.call('HEXISTS', WAITING, purchase.buyerId) == 1 then return 'limit_reached' end
  if redis.call('ZCARD', LINE) >= args.maxLine then return 'line_full' end
end

local function place_behind_everybody()
  local last_place = redis.call('ZRANGE', LINE, -1, -1, 'WITHSCORES')[2]
  return math.max(tonumber(last_place or 0), AFTER_THE_DRAW) + 1
end

-- Before the start, a place depends on the buyer's rank alone: arriving early, retrying and rejoining gain nothing.
local function join(purchase, rank)
  redis.call('ZADD', LINE, now < sale.startsAt and rank or place_behind_everybody(), purchase.buyerId)
  redis.call('HSET', WAITING, purchase.buyerId, cjson.encode({ id = purchase.id, key = purchase.key, requestId = purchase.requestId }))
  -- A sold-out lease lists the buyers who have had a ticket. Only a buyer's first ticket makes that list wrong.
  if redis.call('HEXISTS', BUYERS, purchase.buyerId) == 0 then
    redis.call('HSET', SALE, 'joinedAt', now)
    sale.joinedAt = now
  end
  local ticket = { id = purchase.id, buyerId = purchase.buyerId, key = purchase.key, quantity = 1, wait = '1', state = 'waiting' }
  add_ticket(ticket)
  -- The buyer gets the answer only after a lease with a wrong list has run out.
  local list_is_wrong = sale.joinedAt == now
  return { ticket = ticket_view(ticket), delayMillis = list_is_wrong and math.max(sale.leaseUntil - now, 0) or 0 }
end

local results, joined = {}, {}
for i, purchase in ipairs(args.purchases) do
  local refusal = refusal_of(purchase)
  if refusal then
    results[i] = { refusal = refusal, delayMillis = 0 }
  else
    results[i] = join(purchase, args.ranks[i])
    joined[#joined + 1] = purchase.buyerId
  end
end
if joined[1] then
  -- Each joiner has the ticket from the reply. Pushing it too would double the cost of a crowd's joins, so in a crowd
  -- the gateways are not told, and find the tickets later.
  save_sale(#joined < CROWD and joined or {})
end
return cjson.encode(results)
