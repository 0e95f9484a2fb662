-- Finds the sales of one partition in which a buyer holds a unit or a place in line.
-- KEYS: the hash of buyers of each sale
-- ARGV: 1 the buyer's id
-- Returns  a list of sale ids
local sale_ids = {}
for _, buyers in ipairs(KEYS) do
  -- A buyer's record begins with the units that count towards their limit.
  local record = redis.call('HGET', buyers, ARGV[1])
  if record and not record:find('^0 ') then
    sale_ids[#sale_ids + 1] = buyers:match(':(%d+):buyers$')
  end
end
return '[' .. table.concat(sale_ids, ',') .. ']'
