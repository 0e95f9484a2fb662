-- Adds a gateway's report to a sale's traffic.
-- KEYS: 1 the sale (hash), 2 its answers so far (hash), 3 its latest reports (list)
-- ARGV: 1 the report (JSON), 2 reports to keep
-- Returns nil; writes nothing if there is no such sale, or if it has this report already

local DAY = 24 * 3600

if redis.call('EXISTS', KEYS[1]) == 0 or redis.call('LPOS', KEYS[3], ARGV[1]) then
  return nil
end
for answer, count in pairs(cjson.decode(ARGV[1]).answers) do
  redis.call('HINCRBY', KEYS[2], answer, count)
end
redis.call('EXPIRE', KEYS[2], 30 * DAY)

-- The reports only draw the control room's last minute, so they are not worth writing to disk.
redis.set_repl(redis.REPL_NONE)
redis.call('LPUSH', KEYS[3], ARGV[1])
redis.call('LTRIM', KEYS[3], 0, ARGV[2] - 1)
redis.call('EXPIRE', KEYS[3], DAY)
