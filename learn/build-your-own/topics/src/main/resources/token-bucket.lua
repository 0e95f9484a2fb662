-- Takes a permit from a token bucket. No timer refills it: each call adds what has been earned since the last.
-- KEYS: 1 the bucket (a hash: permits, at)
-- ARGV: 1 the time in milliseconds, 2 the capacity, 3 permits a second
-- Returns true if there was a permit.

local now, capacity, per_second = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local bucket = redis.call('HMGET', KEYS[1], 'permits', 'at')
local permits, at = tonumber(bucket[1]) or capacity, tonumber(bucket[2]) or now

-- Another instance's clock may be behind, and time must not be counted twice.
now = math.max(now, at)
permits = math.min(capacity, permits + (now - at) * per_second / 1000)
if permits < 1 then return false end

redis.call('HSET', KEYS[1], 'permits', permits - 1, 'at', now)
-- By then it is full again, which is the same as a new one.
redis.call('EXPIRE', KEYS[1], math.ceil(capacity / per_second) + 1)
return true
