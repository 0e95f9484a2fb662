-- Sibling sales, such as the sizes of one shoe, share one limit. Each has three keys, after the script's own `key_count`.
-- Returns  buyer id -> the units that the buyer holds in the siblings of `sale`
--          nil if that cannot be known: a sibling is not loaded, or the group is just growing
local function held_in_siblings(sale, key_count, buyer_ids, now)
  local _, siblings = (sale.group or ''):gsub(',', '')
  if #KEYS ~= key_count + 3 * siblings then
    return nil
  end
  local held = {}
  for first = key_count + 1, #KEYS, 3 do
    local sibling_sale, sibling_buyers, sibling_waiting = unpack(KEYS, first)
    local group, ends_at = unpack(redis.call('HMGET', sibling_sale, 'group', 'endsAt'))
    if group ~= sale.group or redis.call('HEXISTS', sibling_sale, 'row') == 0 then
      return nil
    end
    local counted = {} -- A buyer can be in a batch twice.
    for i, record in ipairs(redis.call('HMGET', sibling_buyers, unpack(buyer_ids))) do
      local id = buyer_ids[i]
      if record and not counted[id] then
        -- A place in line counts as one unit, but not once its sale has ended.
        local missed = now >= tonumber(ends_at) and redis.call('HEXISTS', sibling_waiting, id) or 0
        held[id], counted[id] = (held[id] or 0) + tonumber(record:match('^%S+')) - missed, true
      end
    end
  end
  return held
end
