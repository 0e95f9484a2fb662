-- Applies what became of some tickets in MySQL, and puts freed units back on sale.
-- args     epoch: the ledger's when it happened; tickets: ticket id -> outcome, at least one
-- Returns  true
--          nil if Redis has not reached that epoch; writes nothing
-- Outcomes arrive twice, late and out of order. Each acts only on a ticket that is live here.

-- A rebuild that is under way may have read the ticket as live, and would undo the outcome.
if not loaded or sale.epoch < args.epoch then
  return nil
end

local EFFECTS = {
  ordered = { status = 'ordered' },
  released = { status = 'released', ends = true, returns_units = true },
  over_limit = { status = 'failed', ends = true, returns_units = true },
  over_stock = { status = 'failed', ends = true },
  old_epoch = { status = 'failed', ends = true },
}

local new_statuses = {}

local function apply(reservation, status, effect)
  new_statuses[#new_statuses + 1] = reservation.id
  new_statuses[#new_statuses + 1] = effect.status
  touch(reservation.buyerId)
  if status == 'reserved' then
    sale.queued = sale.queued - reservation.quantity
  end
  if effect.ends then
    redis.call('HINCRBY', HELD, reservation.buyerId, -reservation.quantity)
  end
  if effect.returns_units then
    sale.available = sale.available + reservation.quantity
    if reservation.serials then
      redis.call('RPUSH', TOKENS, unpack(reservation.serials))
    end
  end
end

-- Purchases wait while this runs, so it reads and writes the whole batch with one command each.
local ids = {}
for id in pairs(args.tickets) do
  ids[#ids + 1] = id
end
local reservations = redis.call('HMGET', TICKETS, unpack(ids))
local statuses = redis.call('HMGET', STATUSES, unpack(ids))

for i, id in ipairs(ids) do
  local status, outcome = statuses[i] or 'reserved', args.tickets[id]
  if reservations[i] and (status == 'reserved' or (status == 'ordered' and outcome == 'released')) then
    apply(cjson.decode(reservations[i]), status, EFFECTS[outcome])
  end
end
if new_statuses[1] then
  redis.call('HSET', STATUSES, unpack(new_statuses))
  save_counters()
end
return 'true'
