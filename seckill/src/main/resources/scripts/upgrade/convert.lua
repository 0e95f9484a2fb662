-- Converts one step of a sale from format 1, which release fb0f9cf wrote.
-- args     row: the sale's row in MySQL (JSON)
-- Returns  true once nothing is left to convert
--          nil if there is more; run again
-- Each step is atomic and removes what it has converted, so a crash between two steps loses and repeats nothing.
-- The sale counts as not loaded until the last step gives it its row.
--#include lib/sale.lua
--#include lib/tickets.lua

local OLD_HELD = KEYS[13]     -- hash: buyer -> units
local OLD_REQUESTS = KEYS[14] -- hash: "buyer:key" -> ticket id
local OLD_STATUSES = KEYS[15] -- hash: ticket id -> status, once it is past "reserved"
local OLD_BY_BUYER = KEYS[16] -- sorted set of "buyer:ticket id"
-- Both formats have keys named "tickets" and "line", so the first step renames the old ones to these.
local OLD_TICKETS = KEYS[17]  -- hash: ticket id -> ticket (JSON)
local OLD_LINE = KEYS[18]     -- sorted set: waiting ticket ids, by place

local TICKETS_PER_STEP = 500

local function delete_old_keys()
  redis.call('UNLINK', OLD_HELD, OLD_REQUESTS, OLD_STATUSES, OLD_BY_BUYER, OLD_TICKETS, OLD_LINE)
end

local function rename_if_present(key, new_name)
  if redis.call('EXISTS', key) == 1 then
    redis.call('RENAME', key, new_name)
  end
end

local function begin()
  rename_if_present(TICKETS, OLD_TICKETS)
  rename_if_present(LINE, OLD_LINE)
  redis.call('UNLINK', WAITING)
  for _, key in ipairs({ SALE, SERIALS, SERVED, OLD_STATUSES, OLD_BY_BUYER, OLD_TICKETS, OLD_LINE }) do
    redis.call('PERSIST', key)
  end
  redis.call('HSET', SALE, 'converting', 1, 'queued', 0)
end

local function convert_ticket(id)
  local ticket = cjson.decode(redis.call('HGET', OLD_TICKETS, id))
  local place = redis.call('ZSCORE', OLD_LINE, id)
  ticket.wait = ticket.wait == nil and '?' or ticket.wait and '1' or '0'
  if place then
    ticket.state = 'waiting'
    redis.call('ZADD', LINE, place, ticket.buyerId)
    redis.call('HSET', WAITING, ticket.buyerId, cjson.encode({ id = id, key = ticket.key, requestId = ticket.requestId }))
  else
    -- A reserved ticket is queued again, so the old stream is not needed. If MySQL has it already, its id absorbs the repeat.
    ticket.state = redis.call('HGET', OLD_STATUSES, id) or queue_batch({ ticket })
  end
  add_ticket(ticket)
end

local function finish()
  delete_old_keys()
  redis.call('HDEL', SALE, 'converting', 'seed', 'arrivals')
  redis.call('HSET', SALE, 'row', args.row)
  sale.available = sale.mode == 'tokens' and redis.call('LLEN', SERIALS) or sale.available
  save_sale({})
end

if loaded then
  return 'true'
end
if not sale.readyAt then
  -- The sale was not loaded in format 1 either. A rebuild will load it, and must find no old keys.
  if redis.call('EXISTS', OLD_BY_BUYER) == 1 then
    redis.call('UNLINK', TICKETS, LINE, WAITING)
    delete_old_keys()
  end
  return 'true'
end
if not sale.converting then
  begin()
  return nil
end

local members = redis.call('ZPOPMIN', OLD_BY_BUYER, TICKETS_PER_STEP)
if not members[1] then
  finish()
  return 'true'
end
for i = 1, #members, 2 do
  convert_ticket(members[i]:match(':(.*)'))
end
redis.call('HSET', SALE, 'queued', sale.queued)
return nil
