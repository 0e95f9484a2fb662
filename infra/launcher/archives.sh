# shellcheck shell=bash
# When the class archives are made: once a service has stopped for the first time. See infra/class-archive.sh.

# All of a user's shops and clones share the archives.
archives=$tools/archives

may_archive() { [ "${STAMPEDE_MAKE_ARCHIVES:-true}" = true ] && compgen -G "$archives/*.classes" >/dev/null; }

archiving() {
  [ -s "$home/run/archiver.pid" ] && [[ $(ps -o args= -p "$(<"$home/run/archiver.pid")") == *make-archives* ]]
}

# For the services that `up` has just restarted.
archive_in_background() {
  if archiving || ! may_archive; then return; fi
  (make_archives --after-exit) </dev/null >"$home/logs/archives.log" 2>&1 &
  echo $! >"$home/run/archiver.pid"
}

archive_now() {
  while archiving; do sleep 0.3; done
  may_archive || return 0
  say "The shop has stopped. Making what is missing of the class archives, which speed up every later start." \
    "That takes a minute or two, once, and Ctrl-C puts it off."
  (make_archives) >&2
}

make_archives() {
  cd "$home" || exit
  STAMPEDE_ARCHIVES=$archives STAMPEDE_CLASS_LISTS=$archives \
    exec "$root/infra/make-archives" "$@" apps
}
