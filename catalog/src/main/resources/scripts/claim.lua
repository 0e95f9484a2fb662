-- Notes that a reader is about to ask MySQL for some entries. Readers of one entry share its claim.
-- KEYS: the claim of each entry (string)
-- ARGV: 1 a new token, 2 a claim's life in milliseconds
-- Returns the token of each claim

-- A cache is not worth a sync to disk.
redis.set_repl(redis.REPL_NONE)

local tokens = {}
for i, claim in ipairs(KEYS) do
  tokens[i] = redis.call('SET', claim, ARGV[1], 'NX', 'GET', 'PX', ARGV[2]) or ARGV[1]
end
return tokens
