-- Adds to a line of a cart, or sets it, within the cart's bounds.
-- KEYS: 1 the cart (hash: product -> quantity), 2 recent changes (hash of change ids)
-- ARGV: 1 'add' or 'set', 2 product, 3 quantity, 4 this change's id,
--       5 the most lines, 6 the most units in a line, 7 seconds until an idle line expires
-- Returns 'done'
--         'cart_full', 'too_many_units' or 'no_room'; writes nothing

local cart, recent, product, change = KEYS[1], KEYS[2], ARGV[2], ARGV[4]

-- The Redis client resends a command after a reconnect. The change id makes that idempotent.
if redis.call('HEXISTS', recent, change) == 1 then
  return 'done'
end

local held = redis.call('HGET', cart, product)
if not held and redis.call('HLEN', cart) >= tonumber(ARGV[5]) then
  return 'cart_full'
end
if not held then
  -- Carts stop growing when Redis is half full, to keep room for the sales.
  local memory = redis.call('INFO', 'memory')
  local maxMemory = tonumber(memory:match('\nmaxmemory:(%d+)'))
  if maxMemory > 0 and tonumber(memory:match('used_memory:(%d+)')) > maxMemory / 2 then
    return 'no_room'
  end
end
local quantity = ARGV[3] + (ARGV[1] == 'add' and held or 0)
if quantity > tonumber(ARGV[6]) then
  return 'too_many_units'
end

-- Each line has its own expiry, which starts again when the line changes.
redis.call('HSETEX', cart, 'EX', ARGV[7], 'FIELDS', 1, product, quantity)
redis.call('HSETEX', recent, 'EX', 30, 'FIELDS', 1, change, '')
return 'done'
