-- Stands in front of every other script in this folder. They all take one sale's keys and one
-- JSON argument, and return JSON. Ids stay strings, because Lua's numbers keep only 14 digits.
-- Redis undoes nothing when a script fails, so each one checks before it writes.

local SALE = KEYS[1]     -- hash: the window, the terms and the counters
local HELD = KEYS[2]     -- hash: buyer -> units in their live tickets; 0 stays, as "has had a ticket"
local TICKETS = KEYS[3]  -- hash: ticket id -> reservation (JSON)
local STATUSES = KEYS[4] -- hash: ticket id -> status, once it is past "reserved"
local REQUESTS = KEYS[5] -- hash: buyer:idempotency key -> ticket id
local BY_BUYER = KEYS[6] -- sorted set of buyer:ticket id, in the order of their text
local TOKENS = KEYS[7]   -- list: the serials on sale, if the stock is tokens
local ORDERS = KEYS[8]   -- stream: reservations for the order service, shared by the partition

local args = cjson.decode(ARGV[1])

-- One clock decides for every instance.
local clock = redis.call('TIME')
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)

local sale_id = SALE:match(':(%d+)$')
local sale = {}
local fields = redis.call('HGETALL', SALE)
for i = 1, #fields, 2 do
  sale[fields[i]] = tonumber(fields[i + 1]) or fields[i + 1]
end
if sale.mode == 'tokens' then
  sale.available = redis.call('LLEN', TOKENS)
end

-- False while Redis has lost the sale or is being given it.
local loaded = sale.readyAt ~= nil

-- A ticket as its buyer sees it.
local function ticket_view(reservation, status)
  return {
    id = reservation.id,
    saleId = sale_id,
    quantity = reservation.quantity,
    serials = reservation.serials,
    status = status,
    orderId = (status == 'ordered' or status == 'released') and reservation.id or nil,
  }
end

local function read_ticket(ticket_id)
  local status = redis.call('HGET', STATUSES, ticket_id) or 'reserved'
  return ticket_view(cjson.decode(redis.call('HGET', TICKETS, ticket_id)), status)
end

-- Up to `count` of a buyer's tickets with ids below `before`, newest first; nil for none,
-- because cjson would write an empty list as {}.
local function tickets_of(buyer_id, before, count)
  local prefix = buyer_id .. ':'
  local tickets = redis.call('ZRANGE', BY_BUYER, '(' .. prefix .. before, '(' .. prefix, 'BYLEX', 'REV', 'LIMIT', 0, count)
  for i, member in ipairs(tickets) do
    tickets[i] = read_ticket(member:sub(#prefix + 1))
  end
  return tickets[1] and tickets
end

-- Records a ticket under its id, its idempotency key and its buyer. Returns it as JSON.
local function save_ticket(reservation, units_held)
  local json = cjson.encode(reservation)
  redis.call('HSET', TICKETS, reservation.id, json)
  redis.call('HSET', REQUESTS, reservation.buyerId .. ':' .. reservation.key, reservation.id)
  redis.call('ZADD', BY_BUYER, '0', reservation.buyerId .. ':' .. reservation.id)
  redis.call('HINCRBY', HELD, reservation.buyerId, units_held)
  return json
end

-- Writes back the counters that a script has changed in `sale`.
local function save_counters()
  sale.changes = sale.changes + 1
  redis.call('HSET', SALE, 'total', sale.total, 'queued', sale.queued, 'changes', sale.changes)
  if sale.mode == 'counter' then
    redis.call('HSET', SALE, 'available', sale.available)
  end
end

-- The sale as it is now: LiveSale.java.
local function sale_view()
  return cjson.encode({
    terms = cjson.decode(sale.terms),
    mode = sale.mode,
    epoch = sale.epoch,
    startsAt = sale.startsAt,
    endsAt = sale.endsAt,
    total = sale.total,
    available = sale.available,
    queued = sale.queued,
    changes = sale.changes,
    frozenUntil = math.max(sale.leaseUntil, sale.readyAt),
    now = now,
  })
end
