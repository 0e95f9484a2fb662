-- Makes the mistake that ARGV[1] names.
--#include lib/helpers.lua
if ARGV[1] == 'in the included file' then return twice(nil) end
if ARGV[1] == 'typo' then return twise(1) end
if ARGV[1] == 'wrong type' then redis.call('SET', KEYS[1], 1) redis.call('HGET', KEYS[1], 1) end
if ARGV[1] == 'full' then return redis.error_reply('OOM command not allowed') end
return tostring(twice(21))
