-- Reads many sales of one partition, each as sale/read.lua does.
-- KEYS: the hash of each sale
-- Returns  a list of those that are loaded, as LiveSale.java reads them

local SALE_JSON = '{"row":%s,"epoch":%s,"startsAt":%s,"endsAt":%s,"total":%s,"available":%s,"queued":%s,"waiting":%s,'
  .. '"changes":%s,"frozenUntil":%d,"now":%d}'

local clock = redis.call('TIME')
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)

local sales = {}
for _, key in ipairs(KEYS) do
  local row, epoch, starts_at, ends_at, total, available, queued, waiting, changes, lease_until, ready_at = unpack(redis.call(
    'HMGET', key, 'row', 'epoch', 'startsAt', 'endsAt', 'total', 'available', 'queued', 'waiting', 'changes', 'leaseUntil', 'readyAt'))
  if row then
    local frozen_until = math.max(tonumber(lease_until), tonumber(ready_at))
    sales[#sales + 1] = SALE_JSON:format(row, epoch, starts_at, ends_at, total, available, queued, waiting, changes, frozen_until, now)
  end
end
return '[' .. table.concat(sales, ',') .. ']'
