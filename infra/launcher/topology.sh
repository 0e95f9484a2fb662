# shellcheck shell=bash
# The three shapes of Redis: their processes, how the services find them, and where their data is.

# shellcheck source=infra/redis/tickets.sh
source "$root/infra/redis/tickets.sh"

own_layout="a Redis of your own"

# A layout is a topology with what else its data depends on, as in "cluster on port 8080". `layout` is that of the data
# in the home. `topology` starts as the same, and `up --topology` changes it.
topology=single layout=single
if [ -e "$home/data/topology" ]; then
  layout=$(<"$home/data/topology")
  [ "$layout" = "$own_layout" ] || topology=${layout%% *}
fi

redis_nodes() {
  case $topology in
    single) echo redis ;;
    sentinel) echo redis-{1..3} ;;
    cluster) echo redis-{1..9} ;;
  esac
}

sentinels() { [ "$topology" != sentinel ] || echo sentinel-{1..3}; }

# Sets `servers` to the names of the processes that keep data.
use_topology() {
  servers=()
  [ -n "${STAMPEDE_REDIS_URL:-}" ] || read -ra servers <<<"$(redis_nodes) $(sentinels)"
  [ -n "${STAMPEDE_MYSQL_URL:-}" ] || servers=(mysql ${servers[@]+"${servers[@]}"})
}

addresses_of() {
  local name
  for name in "$@"; do echo "$(address_of "$name"):$(link_port any "$name")"; done
}

# The launcher cannot look for tickets in the user's own Redis, and a forgotten URL must not move the shop away from it.
refuse_to_leave_own_redis() {
  [[ $layout != "$own_layout" || -n ${STAMPEDE_REDIS_URL:-} ]] ||
    fail "This shop uses a Redis of your own, which may hold accepted tickets. Set STAMPEDE_REDIS_URL again, best in .env." \
      "To leave that Redis, let its queue of orders drain, then delete $home/data/topology."
}

# Replicated servers remember each other's ports, so their data fits one topology on one port.
change_layout() {
  local wanted=$topology aside
  [ "$topology" = single ] || wanted="$topology on port $(port_of gateway)${HOSTS_NETWORK:+ of several hosts}"
  [ -z "${STAMPEDE_REDIS_URL:-}" ] || wanted=$own_layout
  if [[ $wanted != "$layout" && -e $home/data/redis ]]; then
    if [[ $(processes) == *order-1* ]]; then (drain); fi
    if running; then stop_supervisor; fi
    require_drained
    aside=$home/data/redis-until-$(date +%Y%m%d-%H%M%S)
    mv "$home/data/redis" "$aside"
    say "Redis changes from $layout to $wanted. Every accepted ticket is in MySQL, and sales are rebuilt from there;" \
      "carts and lines stay behind in $aside."
  fi
  echo "$wanted" >"$home/data/topology"
}

# Stops the running shop from selling, and waits until the order service has stored every ticket.
drain() {
  local sellers storers
  recall_settings
  [ -z "${STAMPEDE_REDIS_URL:-}" ] || return 0
  topology=${layout%% *}
  read -ra sellers <<<"$(processes | awk '/^(gateway|seckill)-/ { printf "%s ", $1 }')"
  read -ra storers <<<"$(processes | awk '/^(mysql|redis|sentinel|order-)/ { printf "%s ", $1 }')"
  say "Storing the accepted tickets before Redis changes."
  start_processes "${storers[@]}"
  stop_processes "${sellers[@]}"
  within 120 queues_are_empty || {
    supervisorctl start "${sellers[@]}" >/dev/null
    fail "Some accepted tickets are still not in MySQL, so the shop goes on as it was. ./stampede logs order may say why."
  }
}

queues_are_empty() {
  local node
  for node in $(redis_nodes); do ! has_tickets redis_at "$node" || return; done
}

# Looks for tickets in Redis's files, which works also for a shop that was stopped or killed.
require_drained() {
  local folder port=
  [[ ! $layout =~ port\ ([0-9]+) ]] || port="STAMPEDE_PORT=${BASH_REMATCH[1]} "
  for folder in "$home/data/redis" "$home"/data/redis/redis-*; do
    is_drained "$folder" || fail "Redis ($layout) has accepted tickets that are not in MySQL yet, so nothing was changed." \
      "Start the shop as it was, with ${port}./stampede up --topology ${layout%% *}${STAMPEDE_REDIS_URL:+ and no STAMPEDE_REDIS_URL}." \
      "Then repeat this command while it runs, and they are stored first."
  done
}

# redis_script NAME
redis_script() {
  local role=$topology data=data/redis/$1 flags=(--bind "$(address_of "$1")" --port "$(port_of "$1")")
  case $topology,$1 in
    single,*) data=data/redis ;;
    sentinel,redis-*) role=replicated ;;
    cluster,*) flags+=(--cluster-port "$(port_of "${1/redis/bus}")") ;;
  esac
  # Redis tells its callers where its processes are. Behind a relay, each must announce the relay's port.
  case ${STAMPEDE_LINKS:+$role} in
    replicated) flags+=(--replica-announce-port "$(link_port any "$1")") ;;
    sentinel) flags+=(--sentinel announce-port "$(link_port any "$1")") ;;
    cluster) flags+=(--cluster-announce-port "$(link_port any "$1")" --cluster-announce-bus-port "$(link_port any "${1/redis/bus}")") ;;
  esac
  [[ $topology != sentinel || $1 == redis-1 ]] || echo "export FIRST_MASTER='127.0.0.1 $(link_port any redis-1)'"
  settings_in machine redis
  exec_line "$root/infra/redis/server" "$role" "$data" secrets/redis "${flags[@]}"
}

# shellcheck disable=SC2046 # names and addresses have no spaces
redis_arguments() {
  case $topology in
    single) echo "--stampede.redis.port=$(link_port any redis)" && return ;;
    sentinel)
      echo "--spring.profiles.include=sentinel"
      echo "--spring.data.redis.sentinel.nodes=$(addresses_of $(sentinels) | paste -sd , -)"
      ;;
    cluster) echo "--spring.data.redis.cluster.nodes=$(addresses_of $(redis_nodes) | paste -sd , -)" ;;
  esac
  echo "--stampede.redis.copies=${STAMPEDE_REDIS_COPIES:-1}"
}

# shellcheck disable=SC2046
form_cluster() {
  [ "$topology" != cluster ] ||
    "$root/infra/redis/form-cluster" "$home/secrets/redis" $(addresses_of $(redis_nodes)) >"$home/logs/cluster.log" ||
    fail "The cluster did not form. Read $home/logs/cluster.log."
}

# redis_at PROCESS [ARG]...
redis_at() { REDISCLI_AUTH=$(<"$home/secrets/redis/password") redis-cli -h "$(address_of "$1")" -p "$(port_of "$1")" "${@:2}"; }

# redis_shell [PROCESS] [ARG]...: on that process, else on the master, or any node of a cluster.
redis_shell() {
  local name port
  [ -z "${STAMPEDE_REDIS_URL:-}" ] || fail "This shop uses a Redis of your own. Open it with your own client."
  if [[ ${1:-} =~ ^(redis|sentinel)-[1-9]$ ]]; then
    redis_at "$@"
    return
  fi
  for name in $(sentinels) $(redis_nodes); do
    listening "$name" || continue
    port=$(port_of "$name")
    [[ $name == redis* ]] || port=$(redis_at "$name" --raw sentinel get-master-addr-by-name stampede </dev/null | tail -n 1)
    redis_at "$name" -p "$port" -c "$@"
    return
  done
  fail "No Redis is running."
}
