-- Adds to a line of a cart, or sets it, within the cart's bounds.
-- KEYS: 1 the cart (hash: product -> quantity), 2 prices (hash: product -> cents when it was added),
--       3 the latest changes (list of "id request")
-- ARGV: 1 'add' or 'set', 2 product, 3 quantity (0 removes the line), 4 this change's id, 5 the price in cents,
--       6 the quantity that the buyer saw, or '' for any, 7 the most lines, 8 the most units in a line,
--       9 seconds until an idle line expires
-- Returns 'done'
--         'key_reused', 'cart_changed', 'cart_full', 'too_many_units' or 'no_room'; writes nothing
local CART, PRICES, CHANGES = unpack(KEYS)
local kind, product, units, id, price, seen, max_lines, max_units, idle_seconds = unpack(ARGV)
local CHANGES_KEPT, CHANGES_SECONDS = 200, 24 * 3600

-- A buyer repeats a request whose reply was lost, and the Redis client repeats a command after a reconnect.
-- The change's id makes both idempotent.
local id_hash = redis.sha1hex(id):sub(1, 16)
local change = table.concat({ id_hash, kind, product, units }, ' ')
for _, earlier in ipairs(redis.call('LRANGE', CHANGES, 0, -1)) do
  if earlier:sub(1, 16) == id_hash then
    return earlier == change and 'done' or 'key_reused'
  end
end

local held = tonumber(redis.call('HGET', CART, product) or 0)
local quantity = units + (kind == 'add' and held or 0)
if seen ~= '' and held ~= tonumber(seen) and held ~= quantity then
  return 'cart_changed'
end
if quantity == 0 then
  redis.call('HDEL', CART, product)
  redis.call('HDEL', PRICES, product)
  return 'done'
end
if held == 0 then
  if redis.call('HLEN', CART) >= tonumber(max_lines) then
    return 'cart_full'
  end
  -- Carts stop growing when Redis is half full, to keep room for the sales.
  local memory = redis.call('INFO', 'memory')
  local max_memory = tonumber(memory:match('\nmaxmemory:(%d+)') or 0)
  if max_memory > 0 and tonumber(memory:match('used_memory:(%d+)')) > max_memory / 2 then
    return 'no_room'
  end
end
if quantity > tonumber(max_units) then
  return 'too_many_units'
end

-- Each line has its own expiry, which starts again when the line changes.
redis.call('HSETEX', CART, 'EX', idle_seconds, 'FIELDS', 1, product, quantity)
local first_price = kind == 'set' and held > 0 and redis.call('HGET', PRICES, product)
redis.call('HSETEX', PRICES, 'EX', idle_seconds, 'FIELDS', 1, product, first_price or price)
redis.call('LPUSH', CHANGES, change)
redis.call('LTRIM', CHANGES, 0, CHANGES_KEPT - 1)
redis.call('EXPIRE', CHANGES, CHANGES_SECONDS)
return 'done'
