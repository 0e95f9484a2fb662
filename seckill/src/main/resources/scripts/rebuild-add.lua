-- Step 2 of 3, repeated: adds some stored tickets, or some serials that are on sale.
-- args     epoch; tickets: each {reservation, holdsStock}; serials: rising, above those added so far
-- Returns  true
--          nil if this rebuild has been overtaken or its work lost; writes nothing
-- Running twice adds nothing twice.

if loaded or sale.epoch ~= args.epoch then
  return nil
end

for _, ticket in ipairs(args.tickets) do
  local reservation = ticket.reservation
  if redis.call('HSETNX', STATUSES, reservation.id, ticket.holdsStock and 'ordered' or 'released') == 1 then
    save_ticket(reservation, cjson.encode(reservation), ticket.holdsStock and reservation.quantity or 0)
  end
end

if args.serials[1] and args.serials[1] > tonumber(redis.call('LINDEX', TOKENS, -1) or 0) then
  redis.call('RPUSH', TOKENS, unpack(args.serials))
end
return 'true'
