-- Sets the bits of accounts that were active on one day.
-- KEYS: 1 that day's accounts (bitmap)
-- ARGV: 1 when the bitmap expires, in Unix seconds, then the account ids
-- Returns nothing

for i = 2, #ARGV do
  redis.call('SETBIT', KEYS[1], ARGV[i], 1)
end
redis.call('EXPIREAT', KEYS[1], ARGV[1])
