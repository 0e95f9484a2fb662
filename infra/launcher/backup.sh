# shellcheck shell=bash
# ./stampede backup and restore, for a shop under the launcher or under compose.
# A backup is one gzipped SQL file. The keys are comments at its top, and the sandbox's records come last.

backup_start='-- Stampede backup 1, made'
sandbox_start='-- The payment sandbox'
backup_end='-- End of the Stampede backup'

# Sets `starter` to launcher or compose. Each has the functions at the end of this file.
find_shop() {
  if running; then
    recall_settings
    starter=launcher
  elif [ -n "$(compose ps --quiet mysql 2>/dev/null)" ]; then
    starter=compose
  else
    fail "No shop is running, under ./stampede or under compose. Start one first."
  fi
  ! "${starter}_has_own_servers" || fail "This shop has servers of your own. docs/deploying.md says how to back those up."
}

command_backup() {
  [ $# = 1 ] || misuse "backup needs the name of a new file."
  [ ! -e "$1" ] || fail "$1 exists already. Choose another name."
  find_shop
  write_backup "$1"
  say "Wrote $1. It holds the shop's keys, so keep it secret."
}

write_backup() {
  # One transaction for all four schemas, so they agree with each other, and the shop goes on selling.
  local dump=(mysqldump --single-transaction --hex-blob --no-tablespaces --add-drop-database --databases)
  (umask 077 && : >"$1.part") || fail "Cannot write to $1."
  # With "&&", because bash ignores -e before "||".
  {
    echo "$backup_start $(date -u +%Y-%m-%dT%H:%M:%SZ)" &&
      "${starter}_keys" print | sed 's/^/-- key /' &&
      "${starter}_mysql" "${dump[@]}" stampede_{auth,catalog,seckill,order} &&
      echo "$sandbox_start" &&
      "${starter}_mysql" "${dump[@]}" stampede_pay_sandbox &&
      echo "$backup_end"
  } </dev/null | gzip >"$1.part" || { rm -f "$1.part" && fail "The backup failed, and nothing was written."; }
  mv "$1.part" "$1"
}

command_restore() {
  [ $# = 1 ] || misuse "restore needs the name of a backup."
  [ -r "$1" ] || fail "Cannot read $1."
  local ends made before
  ends=$(gzip -dc <"$1" 2>/dev/null | LC_ALL=C sed -n '1p; $p') && [[ $ends == "$backup_start "*$'\n'"$backup_end" ]] ||
    fail "$1 is not a whole backup of this shop. Nothing was changed."
  made=${ends%%$'\n'*} && made=${made##* }
  find_shop

  say "Stopping the services."
  "${starter}_services" stop
  before=$1.replaced-$(date +%Y%m%d-%H%M%S)
  (write_backup "$before") || { "${starter}_services" start && fail "The present data could not be saved, so nothing was changed."; }
  say "Loading the backup of $made. What the shop had until now is in $before."
  gzip -dc <"$1" | LC_ALL=C sed "/^$sandbox_start\$/,\$d" | "${starter}_mysql" mysql
  # The sandbox stands for the provider, whose records no restore of ours would change. Only an empty one gets its own back.
  if [ -z "$("${starter}_mysql" mysql -Ne 'SELECT 1 FROM stampede_pay_sandbox.trades LIMIT 1' </dev/null 2>/dev/null)" ]; then
    gzip -dc <"$1" | LC_ALL=C sed -n "/^$sandbox_start\$/,\$p" | "${starter}_mysql" mysql
  fi
  "${starter}_mysql" mysql <"$root/infra/mysql/after-restore.sql"
  gzip -dc <"$1" | LC_ALL=C sed -n 's/^-- key //p' | "${starter}_keys" take
  # Redis is ahead of the backup. Emptied, it is rebuilt from MySQL.
  "${starter}_empty_redis"
  "${starter}_services" start
  say "The shop is back at $made. Look for payments since then: docs/deploying.md says how."
}

# empty_node COMMAND...: the command is a signed-in redis-cli. A replica follows its master.
empty_node() {
  [[ $("$@" role </dev/null) != master* ]] || [ "$("$@" flushall </dev/null)" = OK ] || fail "Redis could not be emptied. Run the restore again."
}

launcher_has_own_servers() { [ -n "${STAMPEDE_MYSQL_URL:-}${STAMPEDE_REDIS_URL:-}" ]; }
launcher_keys() { "$root/infra/keys" "$1" "$home/secrets"; }
launcher_mysql() { mysql_client "$@"; }
launcher_empty_redis() {
  local node
  for node in $(redis_nodes); do empty_node redis_at "$node"; done
}
launcher_services() {
  local names
  read -ra names <<<"$(processes | awk '$1 !~ /^(mysql|redis|sentinel)/ { printf "%s ", $1 }')"
  if [ "$1" = stop ]; then supervisorctl stop "${names[@]}" >/dev/null; else start_processes "${names[@]}"; fi
}

compose() { (cd "$root" && docker compose "$@"); }
compose_has_own_servers() { compose exec -T mysql printenv </dev/null | grep -E '^STAMPEDE_(MYSQL|REDIS)_URL=.' >/dev/null; }
compose_keys() { compose run --rm --no-deps -T secrets keys "$1" /all-secrets; }
compose_mysql() { compose exec -T mysql "$@"; }
compose_empty_redis() {
  local node
  for node in $(docker ps --quiet --filter "label=com.docker.compose.project=$(compose_project)" --filter label=stampede.redis); do
    empty_node docker exec "$node" shell
  done
}
compose_project() { docker inspect --format '{{index .Config.Labels "com.docker.compose.project"}}' "$(compose ps --quiet mysql)"; }
# By their containers, which keep the settings and the number that they were started with.
compose_services() {
  local id ids
  ids=$(compose ps --all --quiet gateway auth catalog cart seckill order pay-sandbox)
  # shellcheck disable=SC2086 # one id a line
  docker "$1" $ids >/dev/null
  [ "$1" = stop ] || for id in $ids; do within 600 is_healthy "$id" || fail "A service did not start. Read docker compose logs."; done
}
is_healthy() { [ "$(docker inspect --format '{{.State.Health.Status}}' "$1")" = healthy ]; }
