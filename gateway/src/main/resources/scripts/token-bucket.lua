-- Takes one permit from each of several buckets. A bucket may be named more than once.
-- KEYS: the buckets. Each holds the time at which it will be full again, and counts as full if absent.
-- ARGV: 1 microseconds to refill one permit, 2 microseconds to refill the whole bucket
-- Returns for each key 0 if it got a permit, else the microseconds until there is one.

-- A bucket is not worth a sync to disk. If Redis restarts, it is simply full.
redis.set_repl(redis.REPL_NONE)

-- An expiry does go to disk, and purchases wait for that sync. So a full bucket stays a while, in
-- case its caller comes back.
local LINGER_MILLIS = 60000

local clock = redis.call('TIME')
local now = clock[1] * 1000000 + clock[2]
local one_permit, whole_bucket = tonumber(ARGV[1]), tonumber(ARGV[2])

-- One read and one write serve the whole batch.
local stored = redis.call('MGET', unpack(KEYS))
local waits, taken, writes, last_full_at = {}, {}, {}, now
for i, bucket in ipairs(KEYS) do
  local full_at = math.max(taken[bucket] or tonumber(stored[i]) or 0, now) + one_permit
  waits[i] = math.max(full_at - now - whole_bucket, 0)
  if waits[i] == 0 then
    taken[bucket], last_full_at = full_at, math.max(last_full_at, full_at)
    writes[#writes + 1] = bucket
    writes[#writes + 1] = full_at
  end
end
if writes[1] then
  local buckets = #writes / 2
  writes[#writes + 1] = 'PX'
  writes[#writes + 1] = math.ceil((last_full_at - now) / 1000) + LINGER_MILLIS
  redis.call('MSETEX', buckets, unpack(writes))
end
return waits
