# shellcheck shell=bash
# Messages, waiting, and running two things at once.
# Messages go to standard error, so that `load --json | …` gets only JSON.

say() { printf '%s\n' "$*" >&2; }

fail() {
  say "stampede: $*"
  exit 1
}

misuse() {
  say "stampede: $* See ./stampede help."
  exit 2
}

# within SECONDS COMMAND...: repeats the command until it succeeds. False if it never does.
within() {
  local deadline=$((SECONDS + $1))
  shift
  until "$@"; do
    ((SECONDS < deadline)) || return 1
    sleep 0.3
  done
}

# side_by_side COMMAND COMMAND: runs both at once, and fails if either does. The first prints to standard error.
# It uses a pipeline and not "&", because Ctrl-C does not stop a background job.
side_by_side() { "$1" >&2 | "$2"; }
