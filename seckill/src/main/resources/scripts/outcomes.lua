-- Applies what became of some tickets in MySQL, and puts freed units back on sale.
-- args     epoch: the ledger's when it happened; tickets: ticket id -> outcome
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

local function apply(reservation, status, effect)
  redis.call('HSET', STATUSES, reservation.id, effect.status)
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

local changed = false
for ticket_id, outcome in pairs(args.tickets) do
  local reservation = redis.call('HGET', TICKETS, ticket_id)
  local status = status_of(ticket_id)
  if reservation and (status == 'reserved' or (status == 'ordered' and outcome == 'released')) then
    apply(cjson.decode(reservation), status, EFFECTS[outcome])
    changed = true
  end
end
if changed then
  save_counters()
end
return 'true'
