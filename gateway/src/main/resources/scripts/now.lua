-- Reads Redis's clock.
-- KEYS: 1 any key of the gateway's. It is not read: it only chooses the node of a cluster.
-- Returns the time in epoch milliseconds
local time = redis.call('TIME')
return time[1] * 1000 + math.floor(time[2] / 1000)
