-- Decides a batch of purchases for one sale, in order, and queues the tickets for MySQL.
-- Redis runs one script at a time, so nothing can happen between a check and its write.
-- ARGV: 1 the purchases (JSON), 2 the deadline in epoch milliseconds or 0, 3 the largest backlog
-- Returns {"codes": [...], "serials": {...}}: "reserved" or a refusal for each purchase, and serial numbers by its id
--         nil if the sale or a sibling is not ready in Redis
-- A refusal writes nothing. Ids are strings, because Lua's numbers would lose digits.
--#include lib/siblings.lua

local SALE = KEYS[1]    -- hash: the sale's times, limit and counters
local BUYERS = KEYS[2]  -- hash: buyer -> "units-held ticket-count latest-ticket"
local TICKETS = KEYS[3] -- hash: "buyer:key-hash" -> "id quantity wait batch serials previous-ticket"
local SERIALS = KEYS[4] -- list: the serial numbers on sale, if the stock mode is "tokens"
local QUEUED = KEYS[5]  -- hash: batch -> its units, until MySQL has stored the batch
local STREAM = KEYS[6]  -- stream: one entry for each batch of tickets
local BACKLOG = KEYS[7] -- string: how many tickets the stream holds
local KEY_COUNT = 7     -- Any further keys are those of sibling sales, which share this one's limit.

local purchases, deadline, max_backlog = cjson.decode(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])

-- Redis's clock decides, so all instances agree on when a sale starts.
local clock = redis.call('TIME')
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)

-- Step 1. Read all that the batch needs.
local sale, fields = {}, redis.call('HGETALL', SALE)
for i = 1, #fields, 2 do
  sale[fields[i]] = tonumber(fields[i + 1]) or fields[i + 1]
end
if not sale.row or now < sale.readyAt then -- The sale is not loaded, or is paused for a rebuild.
  return nil
end
local backlog = tonumber(redis.call('GET', BACKLOG) or 0)

-- A ticket is named by a hash of its idempotency key, so a long key costs no more memory than a short one.
local buyer_ids, key_hashes, ticket_fields = {}, {}, {}
for i, purchase in ipairs(purchases) do
  buyer_ids[i], key_hashes[i] = purchase.buyerId, redis.sha1hex(purchase.key):sub(1, 16)
  ticket_fields[i] = purchase.buyerId .. ':' .. key_hashes[i]
end
local buyers, key_is_used = {}, {}
for i, record in ipairs(redis.call('HMGET', BUYERS, unpack(buyer_ids))) do
  local held, count, latest = (record or '0 0 '):match('^(%S+) (%S+) (.*)$')
  buyers[buyer_ids[i]] = { held = tonumber(held), count = tonumber(count), latest = latest }
end
for i, record in ipairs(redis.call('HMGET', TICKETS, unpack(ticket_fields))) do
  key_is_used[ticket_fields[i]] = record
end
local held_elsewhere = held_in_siblings(sale, KEY_COUNT, buyer_ids, now)
if not held_elsewhere then
  return nil
end

-- Step 2. Decide each purchase.
-- One unit is kept for each buyer who waits in line. While gateways may say "sold out" from memory, none is free.
local free = now < sale.leaseUntil and 0 or sale.available - sale.waiting
local codes, serials, tickets, winners, units = {}, {}, {}, {}, 0

local function decide(purchase, field)
  if key_is_used[field] then return 'key_reused' end -- First, so that a winner never hears "sold out".
  if deadline > 0 and now > deadline then return 'outcome_unknown' end -- The buyer has already been told to try again.
  if now >= sale.endsAt then return 'ended' end
  if now < sale.startsAt then return 'not_started' end
  local held = buyers[purchase.buyerId].held + (held_elsewhere[purchase.buyerId] or 0)
  if held + purchase.quantity > sale.limit then return 'limit_reached' end
  if units >= free then return 'sold_out' end
  if units + purchase.quantity > free then return 'not_enough_stock' end
  if backlog + #tickets >= max_backlog then return 'backlogged' end
  return 'reserved'
end

for i, purchase in ipairs(purchases) do
  codes[i] = decide(purchase, ticket_fields[i])
  if codes[i] == 'reserved' then
    key_is_used[ticket_fields[i]] = true
    buyers[purchase.buyerId].held = buyers[purchase.buyerId].held + purchase.quantity
    units = units + purchase.quantity
    serials[purchase.id] = sale.mode == 'tokens' and redis.call('LPOP', SERIALS, purchase.quantity) or nil
    winners[#winners + 1] = i
    tickets[#tickets + 1] = {
      id = purchase.id, saleId = purchase.saleId, buyerId = purchase.buyerId, quantity = purchase.quantity,
      status = 'reserved', serials = serials[purchase.id], key = purchase.key, requestId = purchase.requestId,
    }
  end
end
local reply = cjson.encode({ codes = codes, serials = serials })
if #tickets == 0 then
  return reply
end

-- Step 3. Write. The total travels with the tickets, so MySQL learns of a restock before it needs the units.
-- "terms" are the product, price and limit that an order needs. "epoch" grows each time the sale is loaded anew.
local batch = redis.call('XADD', STREAM, '*',
  'terms', sale.terms, 'epoch', sale.epoch, 'total', sale.total, 'count', #tickets, 'tickets', cjson.encode(tickets))

-- Each ticket names its buyer's previous one. That linked list is how a buyer's tickets are found.
local new_tickets, new_buyers, winner_ids = {}, {}, {}
for n, i in ipairs(winners) do
  local purchase, buyer = purchases[i], buyers[buyer_ids[i]]
  local numbers = serials[purchase.id] and table.concat(serials[purchase.id], ',') or '-'
  new_tickets[2 * n - 1] = ticket_fields[i]
  new_tickets[2 * n] = ('%s %d %d %s %s %s'):format(purchase.id, purchase.quantity, purchase.wait and 1 or 0, batch, numbers, buyer.latest)
  buyer.count, buyer.latest = buyer.count + 1, key_hashes[i]
  new_buyers[2 * n - 1] = buyer_ids[i]
  new_buyers[2 * n] = ('%d %d %s'):format(buyer.held, buyer.count, buyer.latest)
  winner_ids[n] = buyer_ids[i]
end
redis.call('HSET', TICKETS, unpack(new_tickets))
redis.call('HSET', BUYERS, unpack(new_buyers))
redis.call('HSET', QUEUED, batch, units)
redis.call('INCRBY', BACKLOG, #tickets)
redis.call('HSET', SALE, 'available', sale.available - units, 'queued', sale.queued + units, 'changes', sale.changes + 1)
redis.call('PUBLISH', 'tickets-changed', tickets[1].saleId .. ' ' .. table.concat(winner_ids, ' '))
return reply
