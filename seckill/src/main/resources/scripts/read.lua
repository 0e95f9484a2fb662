-- Reads a sale's terms and counters at one moment.
-- Returns  the sale
--          nil if it is not loaded

return loaded and sale_view()
