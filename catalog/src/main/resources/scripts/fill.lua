-- Stores what a reader found in MySQL, unless an edit has deleted its claim meanwhile.
-- KEYS: for each entry, its value (string) and its claim (string)
-- ARGV: for each entry, the claim's id, the JSON, and its life in milliseconds (0: the rest of the claim's)
-- Returns nothing

redis.set_repl(redis.REPL_NONE)

-- Stop caching once Redis is half full, to leave the rest of its memory for the sales.
local memory = redis.call('INFO', 'memory')
local most = tonumber(memory:match('\nmaxmemory:(%d+)'))
if most > 0 and tonumber(memory:match('used_memory:(%d+)')) > most / 2 then
  return
end

for i = 1, #KEYS / 2 do
  local entry, claim = KEYS[2 * i - 1], KEYS[2 * i]
  local claim_id, json, life = unpack(ARGV, 3 * i - 2, 3 * i)
  if redis.call('GET', claim) == claim_id then
    if life == '0' then
      redis.call('SET', entry, json, 'PXAT', redis.call('PEXPIRETIME', claim))
    else
      redis.call('SET', entry, json, 'PX', life)
    end
    redis.call('DEL', claim)
  end
end
