# shellcheck shell=bash
# Whether a Redis holds accepted tickets that MySQL lacks. The order service deletes a stream's entry once it is stored.

# has_tickets REDIS-CLI...: asks one node. A node of a cluster answers MOVED for the partitions of the others.
has_tickets() {
  local partition lengths
  # The data of the first release has its stream under the second name, until seckill has converted it.
  lengths=$(for partition in {0..63}; do printf 'XLEN orders:{p%d}%s\n' "$partition" :tickets "$partition" ''; done | "$@")
  grep -q '^[1-9]' <<<"$lengths"
}

# is_drained FOLDER: for the data of a node that is not running. A copy is opened, so the data stays as it is.
# Data that Redis cannot open may hold tickets, and so does not count as drained.
is_drained() (
  [ -d "$1/appendonlydir" ] || exit 0
  copy=$(mktemp -d) && cp -R "$1/appendonlydir" "$copy" && cd "$copy" || exit
  redis-server --port 0 --unixsocket redis.sock --dir . --appendonly yes --save '' >log 2>&1 &
  server=$!
  trap '{ kill -9 $server && wait $server; } 2>/dev/null || true; rm -rf "$copy"' EXIT
  until [ "$(redis-cli -s redis.sock ping 2>/dev/null)" = PONG ]; do
    kill -0 $server 2>/dev/null || { echo "stampede: Redis cannot open $1: $(tail -n 1 log)" >&2 && exit 1; }
    sleep 0.1
  done
  ! has_tickets redis-cli -s redis.sock
)
