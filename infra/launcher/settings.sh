# shellcheck shell=bash
# What the user asked for, and the names, addresses and ports that follow from it.

# shellcheck source=infra/services.sh
source "$root/infra/services.sh"

# names_in_lists FILE...: a service that has no settings of its own has no file.
names_in_lists() { grep -hs '^[A-Z]' "$@" || true; }

# The variables that are the shop's. Any other, such as ORDER_ID or SPRING_DATASOURCE_URL, may be meant for another project.
setting_pattern="^(STAMPEDE_[A-Za-z0-9_]*|$(names_in_lists "$root"/infra/settings/*.list | paste -sd '|' -))\$"

read_up_options() {
  replicas=1
  if on_hosts; then replicas=2 topology=cluster; fi
  [ -z "${STAMPEDE_REDIS_URL:-}" ] || topology=single
  while [ $# != 0 ]; do
    case $1 in
      --replicas=* | --topology=*) set -- "${1%%=*}" "${1#*=}" "${@:2}" && continue ;;
      --tracing) export STAMPEDE_ZIPKIN=true && shift && continue ;;
      --replicas) replicas=${2:-} ;;
      --topology) topology=${2:-} ;;
      *) misuse "up has no option '$1'." ;;
    esac
    shift 2 || misuse "$1 needs a value."
  done
  [[ $replicas == [1-4] ]] || misuse "--replicas must be 1, 2, 3 or 4, not '$replicas'."
  [[ $topology =~ ^(single|sentinel|cluster)$ ]] || misuse "--topology must be single, sentinel or cluster, not '$topology'."
  [[ -z ${STAMPEDE_REDIS_URL:-} || $topology == single ]] || misuse "--topology is for the shop's own Redis, and STAMPEDE_REDIS_URL names yours."
  ! on_hosts || [ "$topology" = cluster ] || misuse "On several hosts, Redis is a cluster."
  use_replicas "$replicas"
}

# Sets `instances` to the names of the service processes: gateway-1, gateway-2, auth-1 and so on.
use_replicas() {
  local service replica
  use_topology
  instances=()
  for service in "${services[@]}"; do
    if ! is_demo_only "$service"; then
      for replica in $(seq "$1"); do instances+=("$service-$replica"); done
    elif demo_mode; then
      instances+=("$service-1")
    fi
  done
  if has_crowd; then instances+=(crowd-1); fi # A single process, so that one crowd runs at a time.
  if on_hosts; then instances+=(proxy); fi
  if has_zipkin; then instances+=(zipkin); fi
}

# is_called NAME PROCESS: order-2 answers to both "order-2" and "order".
is_called() { [[ $2 == "$1" || ${2%-*} == "$1" ]]; }

# Every command checks the port, because bash's arithmetic would run a command that is hidden in the value.
check_port_setting() {
  local port=${STAMPEDE_PORT:-8080}
  if ! [[ $port =~ ^[1-9][0-9]{3,4}$ ]] || ((port < 1024 || port > 65000)); then
    fail "STAMPEDE_PORT must be a number from 1024 to 65000, not '$port'."
  fi
}

# The services check their own settings. These are the ones worth knowing about before a long build.
check_settings() {
  export STAMPEDE_PORT=${STAMPEDE_PORT:-8080} STAMPEDE_BIND=${STAMPEDE_BIND:-127.0.0.1}
  [[ ${STAMPEDE_DEMO:-true} =~ ^(true|false)$ ]] || fail "STAMPEDE_DEMO must be true or false, not '$STAMPEDE_DEMO'."
  [[ ${STAMPEDE_CROWD:-true} =~ ^(true|false)$ ]] || fail "STAMPEDE_CROWD must be true or false, not '$STAMPEDE_CROWD'."
  [[ ${STAMPEDE_MAKE_ARCHIVES:-true} =~ ^(true|false)$ ]] ||
    fail "STAMPEDE_MAKE_ARCHIVES must be true or false, not '$STAMPEDE_MAKE_ARCHIVES'."
  # The services run in the home.
  [[ ${STAMPEDE_SERVER_CA_FILE:-/} == /* ]] || STAMPEDE_SERVER_CA_FILE=$root/$STAMPEDE_SERVER_CA_FILE
  # shellcheck source=infra/machine.sh
  source "$root/infra/machine.sh"
  { mysql_buffer_pool && mysql_pool && redis_max_memory; } >/dev/null || exit
  [ -z "${STAMPEDE_START_PATIENCE:-}" ] || STAMPEDE_START_PATIENCE=$(count_in STAMPEDE_START_PATIENCE 9999)
}

demo_mode() { [ "${STAMPEDE_DEMO:-true}" = true ]; }

# Whether the shop has the process behind the control room's "Send a crowd".
has_crowd() { demo_mode && [ "${STAMPEDE_CROWD:-true}" = true ]; }

has_zipkin() { [ "${STAMPEDE_ZIPKIN:-}" = true ]; }

setting_names() { compgen -v | grep -E "$setting_pattern" || true; }

# Reads names, and prints shell code that exports those which are set. An empty one counts as unset.
as_exports() {
  local name
  while read -r name; do
    [ -z "${!name:-}" ] || printf 'export %s=%q\n' "$name" "${!name}"
  done
}

user_settings() { setting_names | sed '/^STAMPEDE_HOME$/d; /^STAMPEDE_URL$/d' | as_exports; }

# settings_in LIST...: the user's settings that these lists in infra/settings name. A process gets only those of its own
# lists, so it sees no other's passwords, and a change restarts only the processes that read it.
settings_in() {
  local list
  for list in "$@"; do names_in_lists "$root/infra/settings/$list.list"; done | as_exports
}

forget_settings() {
  local name
  for name in $(setting_names); do unset "$name"; done
}

# Takes on the settings that the running shop was started with, so that only `up` has to be told them.
recall_settings() {
  [ -e "$home/run/settings" ] || return 0
  forget_settings
  # shellcheck source=/dev/null
  source "$home/run/settings"
}

port_of() {
  local offset replica=1
  [[ $1 != *-[1-9] ]] || replica=${1##*-}
  case ${1%-[1-9]} in
    proxy) offset=0 ;;
    management) offset=7 ;;
    supervisor) offset=8 ;;
    mysql) offset=9 ;;
    crowd) offset=40 ;;
    zipkin) offset=41 ;;
    redis) offset=$((49 + replica)) replica=1 ;;
    bus) offset=$((69 + replica)) replica=1 ;; # bus-2 is where the cluster's other nodes talk to redis-2.
    sentinel) offset=$((59 + replica)) replica=1 ;;
    *) offset=$(($(service_field "${1%-[1-9]}" port) - 8080)) ;;
  esac
  echo $((${STAMPEDE_PORT:-8080} + offset + 10 * (replica - 1)))
}

# link_port CALLER TARGET: the port at which one process reaches another. That is the target's own, unless the soak
# drill has put a relay in between and named its port in STAMPEDE_LINKS, as "order:mysql=40001 any:redis-1=40002".
link_port() {
  local link=" $1:$2=([0-9]+)"
  if [[ " ${STAMPEDE_LINKS:-}" =~ $link ]]; then echo "${BASH_REMATCH[1]}"; else port_of "$2"; fi
}

# Where a process answers health checks. The gateway keeps them off its public port.
health_port_of() { port_of "${1/gateway/management}"; }

# The address at which this machine reaches a process.
host_of() {
  if on_hosts; then
    if [[ $1 == gateway || $1 == proxy ]]; then echo 127.0.0.1; else address_of "$1"; fi
    return
  fi
  case ${1%-*},${STAMPEDE_BIND:-} in
    gateway,0.0.0.0 | gateway,::) echo 127.0.0.1 ;;
    gateway,?*) echo "$STAMPEDE_BIND" ;;
    *) echo 127.0.0.1 ;;
  esac
}

url_host_of() {
  local host
  host=$(host_of "$1")
  if [[ $host == *:* ]]; then echo "[$host]"; else echo "$host"; fi
}

# shop_url [CALLER]
# shellcheck disable=SC2120 # most callers name none
shop_url() { echo "http://$(url_host_of gateway):$(link_port "${1:-any}" gateway)"; }

zipkin_url() { echo "http://$(address_of zipkin):$(port_of zipkin)"; }
