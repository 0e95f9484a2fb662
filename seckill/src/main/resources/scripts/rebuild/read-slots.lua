-- Reads time slots.
-- KEYS: the slots (hashes)
-- Returns  for each slot a JSON object: sale id -> its revision

local slots = {}
for i, key in ipairs(KEYS) do
  local fields = redis.call('HGETALL', key)
  slots[i] = {}
  for n = 1, #fields, 2 do
    slots[i][fields[n]] = fields[n + 1]
  end
end
return cjson.encode(slots)
