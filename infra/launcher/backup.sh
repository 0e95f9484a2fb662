# shellcheck shell=bash
# ./stampede backup and restore, for a shop under the launcher or under compose.
# A backup is one gzipped SQL file. The keys are comments at its top, and the sandbox's records come last.

# shellcheck source=infra/services.sh
source "$root/infra/services.sh"

backup_start='-- Stampede backup 1, made'
sandbox_start='-- The payment sandbox'
backup_end='-- End of the Stampede backup'

# Sets `starter` to launcher or compose. Each has the functions at the end of this file.
find_shop() {
  if running; then
    recall_settings
    starter=launcher
  elif [[ -z ${STAMPEDE_HOME:-} && -n $(compose ps --quiet mysql 2>/dev/null) ]]; then
    starter=compose
    say "Using the shop that runs under compose."
  else
    fail "No shop is running, under ./stampede or under compose. Start one first."
  fi
  ! "${starter}_has" STAMPEDE_MYSQL_URL || fail "This shop uses a MySQL of your own. docs/deploying.md says how to back that up."
}

command_backup() {
  [ $# = 1 ] || misuse "backup needs the name of a new file."
  [ ! -e "$1" ] || fail "$1 exists already. Choose another name."
  find_shop
  write_backup "$1"
  say "Wrote $1. It holds the shop's keys, so keep it secret."
}

write_backup() {
  local service shop_schemas=() sandbox_schemas=()
  for service in "${with_mysql[@]}"; do
    if is_demo_only "$service"; then sandbox_schemas+=("$(schema_of "$service")"); else shop_schemas+=("$(schema_of "$service")"); fi
  done
  # One transaction for all of the shop's schemas, so they agree with each other, and the shop goes on selling.
  local dump=(mysqldump --single-transaction --hex-blob --no-tablespaces --add-drop-database --databases)
  (umask 077 && : >"$1.part") || fail "Cannot write to $1."
  # With "&&", because bash ignores -e before "||".
  {
    echo "$backup_start $(date -u +%Y-%m-%dT%H:%M:%SZ)" &&
      "${starter}_keys" print | sed 's/^/-- key /' &&
      "${starter}_mysql" "${dump[@]}" "${shop_schemas[@]}" &&
      echo "$sandbox_start" &&
      "${starter}_mysql" "${dump[@]}" "${sandbox_schemas[@]}" &&
      echo "$backup_end"
  } </dev/null | gzip >"$1.part" || { rm -f "$1.part" && fail "The backup failed, and nothing was written."; }
  mv "$1.part" "$1"
}

command_restore() {
  [[ $# == 1 || ($# == 2 && $2 == --discard) ]] || misuse "restore needs the name of a backup, and may have --discard after it."
  [ -r "$1" ] || fail "Cannot read $1."
  local ends made before last_account carry_over=''
  ends=$(gzip -dc <"$1" 2>/dev/null | LC_ALL=C sed -n '1p; $p') && [[ $ends == "$backup_start "*$'\n'"$backup_end" ]] ||
    fail "$1 is not a whole backup of this shop. Nothing was changed."
  made=${ends%%$'\n'*} && made=${made##* }
  find_shop
  check_backup "$1"
  ! "${starter}_has" STAMPEDE_REDIS_URL || fail "This shop uses a Redis of your own. docs/deploying.md says how to restore by hand."
  "${starter}_each_redis" require_node
  "${starter}_keys" print </dev/null >/dev/null || fail "The shop's keys cannot be reached. Nothing was changed."

  say "Stopping the services."
  "${starter}_services" stop
  if [ $# = 1 ]; then
    before=$1.replaced-$(date +%Y%m%d-%H%M%S)
    if (write_backup "$before"); then
      say "What MySQL had until now is in $before."
    elif has_schema stampede_erased; then
      say "An earlier restore stopped while it was loading, so there is nothing whole to save."
    else
      "${starter}_services" start
      fail "The present data could not be saved, so nothing was changed. --discard restores without saving it."
    fi
    if "${starter}_mysql" mysql <"$root/infra/mysql/before-restore.sql" 2>/dev/null; then carry_over=yes; fi
  fi
  "${starter}_mysql" mysql <"$root/infra/mysql/keep-erasures.sql" 2>/dev/null || say "The list of erased accounts cannot be read, so those erased since the backup come back."
  last_account=$("${starter}_mysql" mysql -Ne 'SELECT COALESCE(MAX(id), 0) FROM stampede_auth.accounts' </dev/null 2>/dev/null) || last_account=0
  trap 'say "The restore stopped halfway. Run it again, before you start the services."' EXIT
  # Redis is ahead of the backup. Emptied, it is rebuilt from MySQL. It comes first, so that it never outlives the data that it fits.
  "${starter}_each_redis" empty_node
  say "Loading the backup of $made."
  gzip -dc <"$1" | LC_ALL=C sed "/^$sandbox_start\$/,\$d" | "${starter}_mysql" mysql
  # The sandbox stands for the payment provider, whose records a restore cannot change. So it is loaded only if it is empty.
  if [ -z "$("${starter}_mysql" mysql -Ne 'SELECT 1 FROM stampede_pay_sandbox.trades LIMIT 1' </dev/null 2>/dev/null)" ] ||
    has_schema stampede_loading_sandbox; then
    { echo 'CREATE DATABASE IF NOT EXISTS stampede_loading_sandbox;' && gzip -dc <"$1" | LC_ALL=C sed -n "/^$sandbox_start\$/,\$p" &&
      echo 'DROP DATABASE stampede_loading_sandbox;'; } | "${starter}_mysql" mysql
  fi
  echo "SET @last_account = $last_account, @backup_made_at = '${made//[!0-9]/}';" | cat - "$root/infra/mysql/after-restore.sql" | "${starter}_mysql" mysql
  [ -z "$carry_over" ] || "${starter}_mysql" mysql <"$root/infra/mysql/carry-over.sql"
  "${starter}_mysql" mysql -e 'DROP DATABASE IF EXISTS stampede_replaced' </dev/null
  gzip -dc <"$1" | LC_ALL=C sed -n 's/^-- key //p' | "${starter}_keys" take
  trap - EXIT
  "${starter}_services" start
  say "The shop is back at $made. It now asks the payment provider what has been paid or refunded since."
  if [ -n "$("${starter}_mysql" mysql -Ne 'SELECT 1 FROM stampede_order.restores WHERE on_hold' </dev/null)" ]; then
    say "It does not know which parcels have left since, or which accounts and webhooks you have blocked or deleted." \
      "So shipping and webhooks are on hold. Look at those, and lift the hold on the admin's page of orders."
  else
    say "Shipments, addresses, refunds, passwords, blocks and webhooks were carried over from the replaced data." \
      "Orders and accounts that were made since are gone."
  fi
}

has_schema() { "${starter}_mysql" mysql -e "USE $1" </dev/null 2>/dev/null; }

# require_node and empty_node take a command, which is a signed-in redis-cli.
require_node() { [ "$("$@" ping </dev/null 2>/dev/null)" = PONG ] || fail "A Redis node is down, and would come back with newer data. Start it first."; }

# Only a master is emptied. Its replicas follow.
empty_node() {
  [[ $("$@" role </dev/null) != master* ]] || [ "$("$@" flushall </dev/null)" = OK ] || fail "Redis could not be emptied. Run the restore again."
}

launcher_has() { [ -n "${!1:-}" ]; }
launcher_keys() { "$root/infra/keys" "$1" "$home/secrets"; }
launcher_mysql() { mysql_client "$@"; }
launcher_each_redis() {
  local node
  for node in $(redis_nodes); do "$1" redis_at "$node"; done
}
launcher_services() {
  local names
  read -ra names <<<"$(processes | awk '$1 !~ /^(mysql|redis|sentinel)/ { printf "%s ", $1 }')"
  if [ "$1" = stop ]; then stop_processes "${names[@]}"; else start_processes "${names[@]}"; fi
}

compose() { (cd "$root" && docker compose "$@"); }
compose_has() { [ -n "$(compose exec -T mysql printenv "$1" </dev/null)" ]; }
# By the image's name, because a rebuild may have dropped the id that the container was made from. "compose run" would build it anew.
compose_keys() {
  local id
  id=$(container_of secrets)
  docker run --rm --interactive --pull never --network none --volumes-from "$id" "$(docker inspect --format '{{.Config.Image}}' "$id")" keys "$1" /all-secrets
}
compose_mysql() { compose exec -T mysql "$@"; }
compose_each_redis() {
  local node
  for node in $(docker ps --all --quiet --filter "label=com.docker.compose.project=$(compose_project)" --filter label=stampede.redis=true); do
    "$1" docker exec "$node" shell
  done
}
compose_project() { docker inspect --format '{{index .Config.Labels "com.docker.compose.project"}}' "$(compose ps --quiet mysql)"; }
# Stops or starts the containers themselves, so that they keep their settings and their number.
compose_services() {
  local id ids
  ids=$(compose ps --all --quiet "${services[@]}")
  # shellcheck disable=SC2086 # one id a line
  docker "$1" $ids >/dev/null
  [ "$1" = stop ] || for id in $ids; do within 600 is_healthy "$id" || fail "A service did not start. Read docker compose logs."; done
}
is_healthy() { [ "$(docker inspect --format '{{.State.Health.Status}}' "$1")" = healthy ]; }
container_of() { compose ps --all --quiet "$1" | sed -n 1p; }
# file_in SERVICE PATH: prints it. That needs neither the container's image, nor that it runs.
file_in() { docker cp "$(container_of "$1"):$2" - | tar -xOf -; }
