-- Serves one step of a sale's line, and takes the sale off the list of due lines once it is done.
-- args     maxBacklog
-- Returns  how many got a unit
--          nil while the sale is not ready

local served = serve_line()
if served > 0 then
  save_counters()
end
if sale.waiting == 0 or sale.available == 0 or now >= sale.endsAt then
  redis.call('ZREM', DUE_LINES, sale_id)
end
return cjson.encode(served)
