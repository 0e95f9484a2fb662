-- Reads and writes the buyer and ticket records that purchase.lua describes. Include lib/sale.lua first.
-- In a ticket's record:
--   wait   is 1 or 0, as the purchase asked; or ? after a rebuild, because MySQL does not keep it
--   state  is the ticket's batch, or else a status: waiting, ordered, released, left or failed

local ENDED = { released = true, left = true, failed = true }
local ENDED_TICKETS_KEPT = 20

local function hash_of(key)
  return redis.sha1hex(key):sub(1, 16)
end

local function read_buyer(buyer_id)
  local held, count, latest = (redis.call('HGET', BUYERS, buyer_id) or '0 0 '):match('^(%S+) (%S+) (.*)$')
  return { id = buyer_id, held = tonumber(held), count = tonumber(count), latest = latest }
end

local function write_buyer(buyer)
  redis.call('HSET', BUYERS, buyer.id, buyer.held .. ' ' .. buyer.count .. ' ' .. buyer.latest)
end

-- Returns nil if there is none.
local function read_ticket(buyer_id, key_hash)
  local record = redis.call('HGET', TICKETS, buyer_id .. ':' .. key_hash)
  if not record then
    return nil
  end
  local id, quantity, wait, state, serials, previous = record:match('^(%S+) (%S+) (%S+) (%S+) (%S+) (.*)$')
  return {
    id = id, buyerId = buyer_id, keyHash = key_hash, quantity = tonumber(quantity), wait = wait, state = state,
    previous = previous, serials = serials ~= '-' and cjson.decode('[' .. serials .. ']') or nil,
  }
end

local function write_ticket(ticket)
  local serials = ticket.serials and table.concat(ticket.serials, ',') or '-'
  local record = table.concat({ ticket.id, ticket.quantity, ticket.wait, ticket.state, serials, ticket.previous }, ' ')
  redis.call('HSET', TICKETS, ticket.buyerId .. ':' .. ticket.keyHash, record)
end

-- Makes a ticket its buyer's latest, and returns the buyer.
-- A key that was forgotten can have been used again. Of two tickets with one key, the one that has not ended stays.
local function add_ticket(ticket)
  ticket.keyHash = hash_of(ticket.key)
  local buyer, same_key = read_buyer(ticket.buyerId), read_ticket(ticket.buyerId, ticket.keyHash)
  buyer.held = buyer.held + (ENDED[ticket.state] and 0 or ticket.quantity)
  if not same_key then
    ticket.previous, buyer.latest, buyer.count = buyer.latest, ticket.keyHash, buyer.count + 1
    write_ticket(ticket)
  elseif ENDED[same_key.state] then
    ticket.previous = same_key.previous
    write_ticket(ticket)
  end
  write_buyer(buyer)
  return buyer
end

-- Deletes all but a buyer's latest ended tickets, so that nobody can fill Redis by joining and leaving.
-- It waits until half of the list can go, which keeps the average cost per ticket constant.
local function forget_ended_tickets(buyer)
  if buyer.count <= 2 * (buyer.held + ENDED_TICKETS_KEPT) then
    return
  end
  local kept, ended = {}, 0
  local ticket = read_ticket(buyer.id, buyer.latest)
  while ticket do
    ended = ended + (ENDED[ticket.state] and 1 or 0)
    if ENDED[ticket.state] and ended > ENDED_TICKETS_KEPT then
      redis.call('HDEL', TICKETS, buyer.id .. ':' .. ticket.keyHash)
    else
      kept[#kept + 1] = ticket
    end
    ticket = read_ticket(buyer.id, ticket.previous)
  end
  for i, newer in ipairs(kept) do
    local previous = kept[i + 1] and kept[i + 1].keyHash or ''
    if newer.previous ~= previous then
      newer.previous = previous
      write_ticket(newer)
    end
  end
  buyer.count = #kept
  write_buyer(buyer)
end

-- Gives a ticket its last status. Its units no longer count towards its buyer's limit.
local function end_ticket(ticket, status)
  ticket.state = status
  write_ticket(ticket)
  local buyer = read_buyer(ticket.buyerId)
  buyer.held = buyer.held - ticket.quantity
  write_buyer(buyer)
  forget_ended_tickets(buyer)
end

-- Two changes of status need no write per ticket: the end of the sale, and MySQL storing a batch.
local function status_of(ticket)
  if ticket.state == 'waiting' and now >= sale.endsAt then
    return 'missed'
  end
  if ticket.state:find('^%d') then
    return redis.call('HEXISTS', QUEUED, ticket.state) == 1 and 'reserved' or 'ordered'
  end
  return ticket.state
end

-- The ticket as Ticket.java reads it. Before the start it has no position, which would reveal the draw.
local function ticket_view(ticket)
  local status = status_of(ticket)
  return {
    id = ticket.id, saleId = sale_id, buyerId = ticket.buyerId, quantity = ticket.quantity, serials = ticket.serials, status = status,
    position = status == 'waiting' and now >= sale.startsAt and redis.call('ZRANK', LINE, ticket.buyerId) + 1 or nil,
    orderId = (status == 'ordered' or status == 'released') and ticket.id or nil,
  }
end

-- Views of up to `count` tickets of a buyer, from the one with `key_hash` back in time.
-- The second result is the key hash of the next ticket, if there is one.
local function tickets_from(buyer_id, key_hash, count)
  local views = {}
  local ticket = read_ticket(buyer_id, key_hash)
  while ticket and #views < count do
    views[#views + 1] = ticket_view(ticket)
    ticket = read_ticket(buyer_id, ticket.previous)
  end
  return views, ticket and ticket.keyHash
end

-- Adds a batch of tickets to the stream, as purchase.lua does, and returns the batch's id.
local function queue_batch(tickets, from_line)
  local entry, units = {}, 0
  for i, ticket in ipairs(tickets) do
    units = units + ticket.quantity
    entry[i] = {
      id = ticket.id, saleId = sale_id, buyerId = ticket.buyerId, key = ticket.key, quantity = ticket.quantity,
      serials = ticket.serials, status = 'reserved', requestId = ticket.requestId,
    }
  end
  local batch = redis.call('XADD', STREAM, '*',
    'terms', sale.terms, 'epoch', sale.epoch, 'total', sale.total, 'count', #entry, 'tickets', cjson.encode(entry),
    'fromLine', tostring(from_line == true))
  redis.call('HSET', QUEUED, batch, units)
  redis.call('INCRBY', BACKLOG, #entry)
  sale.queued = sale.queued + units
  return batch
end
