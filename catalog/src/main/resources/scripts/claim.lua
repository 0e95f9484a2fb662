-- Claims entries before a reader queries MySQL for them; fill.lua checks the claim. Readers of one entry share its claim.
-- KEYS: the claim of each entry (string)
-- ARGV: 1 a new claim id, 2 a claim's life in milliseconds
-- Returns the id of each claim

-- Cache data can be loaded again, so keep it out of the AOF and the replicas, and save a sync to disk.
redis.set_repl(redis.REPL_NONE)

local ids = {}
for i, claim in ipairs(KEYS) do
  ids[i] = redis.call('SET', claim, ARGV[1], 'NX', 'GET', 'PX', ARGV[2]) or ARGV[1]
end
return ids
