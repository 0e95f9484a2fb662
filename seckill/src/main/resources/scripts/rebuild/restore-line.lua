-- Step 3 of 4, repeated: gives some of the buyers in the line their waiting tickets again.
-- args     epoch; limit: per buyer; cursor: of HSCAN, "0" at first
-- Returns  the next cursor, "0" at the end
--          nil if a newer rebuild has begun, or Redis has lost this one's work; writes nothing
--#include lib/sale.lua
--#include lib/tickets.lua

if loaded or sale.epoch ~= args.epoch then
  return nil
end

local cursor, found = unpack(redis.call('HSCAN', WAITING, args.cursor, 'COUNT', 500))
for i = 1, #found, 2 do
  local buyer_id, waiting = found[i], cjson.decode(found[i + 1])
  local known = read_ticket(buyer_id, hash_of(waiting.key))
  local restored = known and known.state == 'waiting'
  -- A line from an old backup can hold buyers whom MySQL knows to have been served.
  local served = (known and (known.id == waiting.id or not ENDED[known.state])) or read_buyer(buyer_id).held >= args.limit
  if not restored and served then
    redis.call('ZREM', LINE, buyer_id)
    redis.call('HDEL', WAITING, buyer_id)
  elseif not restored then
    add_ticket({ id = waiting.id, buyerId = buyer_id, key = waiting.key, quantity = 1, wait = '1', state = 'waiting' })
  end
end
return cursor
