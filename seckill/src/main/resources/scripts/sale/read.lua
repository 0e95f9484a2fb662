-- Reads a sale and its counters at one moment.
-- Returns  the sale
--          nil if it is not loaded
--#include lib/sale.lua

return loaded and sale_json()
