-- Reads a page of those who joined before the start and are still in line, in the order of the draw.
-- args     from: a rank, as text, which is included; count
-- Returns  a list of {buyerId, rank}
--          nil if the sale is not loaded
--#include lib/sale.lua

if not loaded then
  return nil
end
local found = redis.call('ZRANGE', LINE, args.from, AFTER_THE_DRAW - 1, 'BYSCORE', 'LIMIT', 0, args.count, 'WITHSCORES')
local page = {}
for i = 1, #found, 2 do
  page[#page + 1] = { buyerId = found[i], rank = found[i + 1] }
end
return json_list(page)
