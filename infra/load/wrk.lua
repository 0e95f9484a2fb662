-- Sends every buyer to the first sale, then every buyer to the next, and starts over after the last.
--   wrk -t1 -c64 -d10s -s infra/load/wrk.lua http://127.0.0.1:8080 -- TOKENS_FILE SALE_ID...
-- Use one thread: a second would send the same buyers to the same sales.
-- With RATE=N in the environment, purchases keep to a schedule of N a second for as long as a connection is free.
-- With NEW_TOKENS=N, each round writes "Bearer" in another mix of cases, from the Nth of 64. The gateway knows a
-- token by its whole header, so it checks every one of these afresh.
-- The last line of output is JSON: the rate, the p99 and the count of each status.

local ffi = require("ffi")
ffi.cdef([[
  typedef struct { long seconds, nanos; } wall_time;
  int clock_gettime(int clock, wall_time *time);
]])

-- os.time() has only whole seconds.
local time = ffi.new("wall_time")
local function now()
  ffi.C.clock_gettime(0, time)
  return tonumber(time.seconds) + tonumber(time.nanos) / 1e9
end

local worker
local sales, buyers, schemes, sent = {}, {}, {}, 0
local rate, new_tokens = tonumber(os.getenv("RATE") or ""), tonumber(os.getenv("NEW_TOKENS") or "")

-- Global, because that is how done() can read it from the worker thread.
statuses = {}

function setup(thread)
  assert(not worker, "run this script with -t1")
  worker = thread
end

-- A request is a sale's half and a buyer's half, both made here so that sending costs wrk little.
function init(args)
  assert(#args >= 2, "give a tokens file and at least one sale id after --")
  for token in io.lines(args[1]) do
    buyers[#buyers + 1] = token .. "\r\n\r\n"
  end
  for i = 2, #args do
    sales[i - 1] = ("POST /api/sales/%s/purchases HTTP/1.1\r\nHost: %s\r\nContent-Length: 0\r\n")
      :format(args[i], wrk.headers["Host"])
  end
  for mix = 0, 63 do
    local word = ("Bearer"):gsub("()(.)", function(place, letter)
      local flip = bit.band(mix, bit.lshift(1, place - 1)) ~= 0
      return flip and string.char(bit.bxor(letter:byte(), 32)) or letter
    end)
    schemes[mix] = "Authorization: " .. word .. " "
  end
end

function request()
  local round, buyer = math.floor(sent / #buyers), sent % #buyers
  sent = sent + 1
  return sales[round % #sales + 1] .. schemes[new_tokens and (new_tokens + round) % 64 or 0] .. buyers[buyer + 1]
end

if rate then
  local due
  function delay()
    due = (due or now()) + 1 / rate
    return math.max(0, (due - now()) * 1000)
  end
end

function response(status)
  statuses[status] = (statuses[status] or 0) + 1
end

function done(summary, latency)
  local counts = {}
  for status, count in pairs(worker:get("statuses")) do
    counts[#counts + 1] = ('"%d":%d'):format(status, count)
  end
  local errors = summary.errors
  print(('{"perSecond":%.0f,"p99Millis":%.1f,"statuses":{%s},"socketErrors":%d}'):format(
    summary.requests / summary.duration * 1e6,
    latency:percentile(99) / 1000,
    table.concat(counts, ","),
    errors.connect + errors.read + errors.write + errors.timeout
  ))
end
