-- Unloads a sale that has not started, so that it cannot start on its old terms while they are edited. Its line stays.
-- Returns  the sale as it was. If it has started, nothing is written.
--          nil if it is not loaded
--#include lib/sale.lua

if not loaded then
  return nil
end

if now < sale.startsAt then
  redis.call('HDEL', SALE, 'row', 'readyAt') -- Delete "readyAt" too. A hash with it and without a row would look like a sale in the old format.
end
return sale_json()
