# shellcheck shell=bash
# Listing and stopping the shop's processes, through supervisor.

# Supervisor's commands run as Python modules, because a "#!" line cannot name a Python whose path has a space in it.
supervisorctl() { "$tools/bin/python" -I -m supervisor.supervisorctl -c "$home/run/supervisor.conf" "$@"; }

# A pid file outlives a reboot, so supervisor must also answer.
running() {
  [ -s "$home/run/supervisor.pid" ] && kill -0 "$(<"$home/run/supervisor.pid")" 2>/dev/null &&
    install_tools && supervisorctl pid >/dev/null 2>&1
}

require_shop() {
  running || fail "No shop is running in $home. Start it with ./stampede up."
  recall_settings
}

# Stops the processes that have changed or are no longer wanted, and starts none.
update_supervisor() {
  supervisor_config >"$home/run/supervisor.conf"
  if running; then
    supervisorctl update >/dev/null
  else
    # A bare environment: Spring would obey a SPRING_DATASOURCE_URL that was meant for another project.
    (cd "$home" && env -i PATH="$PATH" HOME="$HOME" LANG="${LC_ALL:-${LANG:-C.UTF-8}}" \
      "$tools/bin/python" -I -m supervisor.supervisord -c "$home/run/supervisor.conf" >&2)
    within 30 running || fail "Supervisor did not start. Read $home/logs/supervisor.log."
  fi
}

# stop_processes NAME...: side by side. By itself, supervisor would wait for each before it stops the next.
stop_processes() {
  local name pid stopping=()
  for name in "$@"; do
    supervisorctl stop "$name" >/dev/null &
    stopping+=($!)
  done
  for pid in "${stopping[@]}"; do wait "$pid"; done
}

# The gateways go first, so that requests under way get their answers, and the data last.
stop_supervisor() {
  local names wave
  names=$(processes | awk '$2 != "null" { print $1 }')
  for wave in '^(proxy|gateway)' "^($(IFS='|' && echo "${services[*]}")|crowd)" .; do
    # shellcheck disable=SC2046 # no name has a space
    if grep -qE "$wave" <<<"$names"; then stop_processes $(grep -E "$wave" <<<"$names"); fi
    names=$(grep -vE "$wave" <<<"$names") || true
  done
  supervisorctl shutdown >/dev/null
  within 300 test ! -e "$home/run/supervisor.pid" || fail "The shop did not stop. Read $home/logs/supervisor.log."
  rm -f "$home/run/settings"
}

# Prints "NAME PID STATE" for every process. One that is not running has the pid "null".
processes() {
  running || return 0
  { supervisorctl status || true; } | awk '{ print $1, ($3 == "pid" ? $4 + 0 : "null"), tolower($2) }'
}

# Prints "NAME PID PORT STATE". Supervisor calls a JVM running long before it is of any use.
status_rows() {
  local name pid state
  processes | while read -r name pid state; do
    if [ "$state" = running ] && ! listening "$name"; then state=starting; fi
    echo "$name $pid $(port_of "$name") $state"
  done
}

process_names() { processes | cut -d ' ' -f 1 | paste -sd ' ' -; }

# Sets `selected` to the processes that a name stands for.
select_processes() {
  [ $# = 1 ] || misuse "Name one process, such as order-1, or one service."
  local name names
  names=$(process_names)
  selected=()
  for name in $names; do
    if is_called "$1" "$name"; then selected+=("$name"); fi
  done
  [ ${#selected[@]} != 0 ] || fail "There is no process called '$1'. There are: $names."
}

listening() { (: <>"/dev/tcp/$(host_of "$1")/$(port_of "$1")") 2>/dev/null; }

check_port() {
  ! listening "$1" || fail "Port $(port_of "$1"), which $1 needs, is taken. Stop what holds it" \
    "(lsof -i :$(port_of "$1") names it), or move the shop: STAMPEDE_PORT=$(($(port_of gateway) + 100)) ./stampede up"
}

# check_ports NAME...: each process must hold its ports already, or find them free.
check_ports() {
  local name known
  known=$(processes)
  for name in "$@"; do
    if grep -q "^$name [0-9]" <<<"$known"; then continue; fi
    check_port "$name"
    if is_called gateway "$name"; then check_port "${name/gateway/management}"; fi
  done
}

ready() {
  listening "$1" || return
  case $1 in
    mysql) mysql_shell --execute 'DO 1' ;;
    redis* | sentinel*) [ "$(redis_at "$1" ping)" = PONG ] ;;
    proxy | zipkin) ;;
    *) "$root/infra/http-get" "$(address_of "$1")" "$(health_port_of "$1")" /actuator/health/readiness ;;
  esac </dev/null >/dev/null 2>&1
}

mysql_shell() {
  [ -z "${STAMPEDE_MYSQL_URL:-}" ] || fail "This shop uses a MySQL of your own. Open it with your own client."
  mysql_client mysql "$@"
}

# mysql_client PROGRAM [ARG]...: from inside the data folder, the socket's path is short enough however deep the home is.
mysql_client() {
  (cd "$home/data/mysql" &&
    "$1" --defaults-file="$home/secrets/mysql/client.cnf" --no-login-paths --host=localhost --socket=mysql.sock "${@:2}")
}
