-- Frees a lock, but only for its holder. As two commands, the lease could run out between GET and DEL.
-- KEYS: 1 the lock
-- ARGV: 1 the holder's value
-- Returns true if it was freed.

if redis.call('GET', KEYS[1]) ~= ARGV[1] then return false end
redis.call('DEL', KEYS[1])
return true
