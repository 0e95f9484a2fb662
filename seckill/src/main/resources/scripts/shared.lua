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
local LINE = KEYS[9]     -- sorted set: waiting ticket ids, by place
local WAITING = KEYS[10] -- hash: buyer -> their one waiting ticket
local SERVED = KEYS[11]  -- list: early:buyer or late:buyer, as the line gave them a unit
local DUE_LINES = KEYS[12] -- sorted set: sales with units for their line, by when; shared by the partition

-- Places below this are ranks in the draw. Those who come after the start count up from it.
local AFTER_THE_DRAW = 2 ^ 52

local args = cjson.decode(ARGV[1])

-- One clock decides for every instance.
local clock = redis.call('TIME')
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)

local sale_id = SALE:match(':(%d+)$')
local sale = {}
local fields = redis.call('HGETALL', SALE)
for i = 1, #fields, 2 do
  sale[fields[i]] = fields[i] ~= 'seed' and tonumber(fields[i + 1]) or fields[i + 1]
end
sale.waiting = redis.call('ZCARD', LINE)
if sale.mode == 'tokens' then
  sale.available = redis.call('LLEN', TOKENS)
end

-- False while Redis has lost the sale or is being given it.
local loaded = sale.readyAt ~= nil

-- cjson would write an empty list as {}.
local function json_list(items)
  return items[1] and cjson.encode(items) or '[]'
end

-- A ticket as its buyer sees it. Before the start it has no position, which would give the draw away.
local function ticket_view(reservation, status)
  return {
    id = reservation.id,
    saleId = sale_id,
    quantity = reservation.quantity,
    serials = reservation.serials,
    status = status,
    position = status == 'waiting' and now >= sale.startsAt and redis.call('ZRANK', LINE, reservation.id) + 1 or nil,
    orderId = (status == 'ordered' or status == 'released') and reservation.id or nil,
  }
end

-- Returns it as its buyer sees it, and as it is stored.
local function read_ticket(ticket_id)
  local reservation = cjson.decode(redis.call('HGET', TICKETS, ticket_id))
  local status = redis.call('HGET', STATUSES, ticket_id)
  if not status and redis.call('HGET', WAITING, reservation.buyerId) == ticket_id then
    -- So the end of a sale takes no work, however long its line.
    status = now < sale.endsAt and 'waiting' or 'missed'
  end
  return ticket_view(reservation, status or 'reserved'), reservation
end

-- Up to `count` of a buyer's tickets with ids below `before`, newest first.
local function tickets_of(buyer_id, before, count)
  local prefix = buyer_id .. ':'
  local tickets = redis.call('ZRANGE', BY_BUYER, '(' .. prefix .. before, '(' .. prefix, 'BYLEX', 'REV', 'LIMIT', 0, count)
  for i, member in ipairs(tickets) do
    tickets[i] = read_ticket(member:sub(#prefix + 1))
  end
  return tickets
end

-- Records a ticket under its id, its idempotency key and its buyer.
local function save_ticket(reservation, json, units_held)
  redis.call('HSET', TICKETS, reservation.id, json)
  redis.call('HSET', REQUESTS, reservation.buyerId .. ':' .. reservation.key, reservation.id)
  redis.call('ZADD', BY_BUYER, '0', reservation.buyerId .. ':' .. reservation.id)
  redis.call('HINCRBY', HELD, reservation.buyerId, units_held)
end

-- The buyers whose tickets this run has changed.
local touched = {}
local function touch(buyer_id)
  touched[#touched + 1] = buyer_id
end

-- An ended sale leaves Redis an hour after its last change, but never while MySQL lacks a ticket of it.
local function expire_if_over()
  if now < sale.endsAt then
    return
  end
  for _, key in ipairs({ SALE, HELD, TICKETS, STATUSES, REQUESTS, BY_BUYER, TOKENS, LINE, WAITING, SERVED }) do
    if sale.queued == 0 then
      redis.call('PEXPIREAT', key, now + 3600 * 1000)
    else
      redis.call('PERSIST', key)
    end
  end
end

-- Ends a run that changed something: writes back the counters in `sale`, and tells those who must act on it.
local function save_counters()
  sale.changes = sale.changes + 1
  redis.call('HSET', SALE, 'total', sale.total, 'queued', sale.queued, 'changes', sale.changes)
  if sale.mode == 'counter' then
    redis.call('HSET', SALE, 'available', sale.available)
  end
  if sale.waiting > 0 and sale.available > 0 then
    redis.call('ZADD', DUE_LINES, math.max(sale.startsAt, sale.leaseUntil), sale_id)
  end
  if touched[1] then
    redis.call('PUBLISH', 'tickets-changed', sale_id .. ' ' .. table.concat(touched, ' '))
  end
  expire_if_over()
end

-- The sale as it is now: LiveSale.java.
local function sale_view()
  return cjson.encode({
    terms = cjson.decode(sale.terms),
    mode = sale.mode,
    epoch = sale.epoch,
    seed = sale.seed,
    lineOpensAt = sale.lineOpensAt,
    startsAt = sale.startsAt,
    endsAt = sale.endsAt,
    total = sale.total,
    available = sale.available,
    queued = sale.queued,
    waiting = sale.waiting,
    changes = sale.changes,
    frozenUntil = math.max(sale.leaseUntil, sale.readyAt),
    now = now,
  })
end
