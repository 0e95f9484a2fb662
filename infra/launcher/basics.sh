# shellcheck shell=bash
# Messages and waiting. Messages go to standard error, so that `load --json | …` gets only JSON.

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
