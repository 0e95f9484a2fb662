# shellcheck shell=bash
# When the class archives are made: in the background after `up`, or at once by `archives`. See infra/class-archive.sh.

# All of a user's shops and clones share the archives.
archives=$tools/archives

# It outlives `down`, after which the machine is idle at the latest.
archive_in_background() {
  stop_archiving
  [ "${STAMPEDE_MAKE_ARCHIVES:-true}" = true ] || return 0
  (trap '' HUP && make_archives) </dev/null >"$home/logs/archives.log" 2>&1 &
  echo $! >"$home/run/archiver.pid"
}

stop_archiving() {
  local file=$home/run/archiver.pid
  if [ -s "$file" ] && [[ $(ps -o args= -p "$(<"$file")") == *make-archives* ]]; then kill "$(<"$file")" || true; fi
}

command_archives() {
  [ $# = 0 ] || misuse "archives takes no arguments."
  [ -d "$home/apps" ] || fail "The archives are made from what a shop has loaded. Run ./stampede up first."
  stop_archiving
  make_archives --now
}

make_archives() {
  cd "$home" || exit
  STAMPEDE_ARCHIVES=$archives STAMPEDE_CLASS_LISTS=$archives exec "$root/infra/make-archives" apps "$@"
}
