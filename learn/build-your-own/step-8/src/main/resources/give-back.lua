-- Puts a cancelled order's unit on sale again, once. Its buyer stays among the winners, and cannot buy again.
-- KEYS: 1 stock (a number), 2 returned (a set of order ids)
-- ARGV: 1 the order's id

if redis.call('SADD', KEYS[2], ARGV[1]) == 1 then
  redis.call('INCR', KEYS[1])
end
