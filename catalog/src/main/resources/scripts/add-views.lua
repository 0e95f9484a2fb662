-- Adds one instance's batch of views to the totals, idempotently: a repeated batch number is ignored.
-- KEYS: 1 the instance's last batch (string), 2 unsaved totals (hash), then each product's total (string)
-- ARGV: 1 the batch's number, then for each product its id, its new views, and its total in MySQL ('' if not read)
-- Returns nothing

if tonumber(ARGV[1]) <= (tonumber(redis.call('GET', KEYS[1])) or 0) then
  return
end
redis.call('SET', KEYS[1], ARGV[1], 'EX', 86400)

for i = 1, #KEYS - 2 do
  local total = KEYS[i + 2]
  local id, views, saved = unpack(ARGV, 3 * i - 1, 3 * i + 1)
  if saved ~= '' then
    redis.call('SET', total, saved, 'NX')
  end
  -- If Redis has just lost this total, skip it: INCRBY would start again from zero.
  if redis.call('EXISTS', total) == 1 then
    redis.call('HSET', KEYS[2], id, redis.call('INCRBY', total, views))
  end
end
