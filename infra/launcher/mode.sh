# shellcheck shell=bash
# Whether the shop is a demo or real. Auth's check-mode command works that out from the data, and the launcher follows.

mode_file=$home/data/stampede.demo
# The checksum of what check-mode was given when it last agreed.
mode_checked_file=$home/run/mode.cksum

# Sets STAMPEDE_DEMO, or refuses the start and leaves the shop as it was.
follow_the_datas_mode() {
  if ! mode_is_checked; then
    rm -f "$mode_checked_file"
    check_mode
    checksum_of_mode_inputs >"$mode_checked_file"
  fi
  STAMPEDE_DEMO=$(<"$mode_file")
  export STAMPEDE_DEMO
}

# The same program, settings and mode get the same answer, unless somebody has replaced the data. A MySQL of the user's
# own is therefore always checked. If the shop's own was replaced by hand, the services refuse a mode that it contradicts.
mode_is_checked() {
  [[ -z ${STAMPEDE_MYSQL_URL:-} && -e $mode_file && -d $home/data/mysql ]] &&
    grep -qsx "$(checksum_of_mode_inputs)" "$mode_checked_file"
}

checksum_of_mode_inputs() { settings_in mode | cat - "$mode_file" "$(jar_of auth)" | cksum; }

check_mode() {
  local was_running=yes port
  running || was_running=
  port=$(port_of mysql)
  if [ -z "${STAMPEDE_MYSQL_URL:-}" ]; then
    if [ "$was_running" ]; then
      port=$(recall_settings && port_of mysql)
      (start_mysql_of_running_shop) || exit
    else
      start_only_mysql
    fi
  fi
  if ! run_check_mode "$port"; then
    if [ -z "$was_running" ] && running; then stop_supervisor; fi
    exit 1
  fi
}

start_mysql_of_running_shop() {
  recall_settings
  [ -z "${STAMPEDE_MYSQL_URL:-}" ] || fail "The running shop uses a MySQL of your own. Set STAMPEDE_MYSQL_URL again, best in .env."
  start_processes mysql
}

start_only_mysql() {
  local servers=(mysql) instances=()
  say "Starting MySQL."
  user_settings >"$home/run/settings"
  update_supervisor
  start_processes mysql
}

# run_check_mode MYSQL-PORT: in a bare environment, as the services have.
run_check_mode() {
  {
    settings_in mode
    echo "export STAMPEDE_JAVA_OPTIONS=-XX:TieredStopAtLevel=1"
    exec_line "$root/infra/run-jar" "$(jar_of auth)" check-mode --mode-file=data/stampede.demo \
      --stampede.secrets=secrets/auth "--stampede.mysql.host=$(address_of mysql)" "--stampede.mysql.port=$1"
  } | (cd "$home" && env -i PATH="$PATH" HOME="$HOME" LANG="${LC_ALL:-${LANG:-C.UTF-8}}" bash >&2)
}
