-- Forgets the totals that MySQL now has. One that has grown since stays for the next batch.
-- KEYS: 1 unsaved totals (hash)
-- ARGV: for each product, its id and the total that was saved
-- Returns nothing

for i = 1, #ARGV, 2 do
  if redis.call('HGET', KEYS[1], ARGV[i]) == ARGV[i + 1] then
    redis.call('HDEL', KEYS[1], ARGV[i])
  end
end
