# shellcheck shell=bash
# Starting processes, and waiting for them for as long as they make progress.

# start_processes NAME...: starts those that are not running, and returns once all are ready.
start_processes() {
  supervisorctl start "$@" >/dev/null || true # await_ready tells why
  await_ready "$(processes | grep -E "^($(IFS='|' && echo "$*")) ")"
}

# await_ready PROCESSES, as `processes` prints them. A start may take any time while the logs grow.
await_ready() {
  local waiting=$1 began=$SECONDS reported=$SECONDS last_growth=$SECONDS logged='' size
  local patience=${STAMPEDE_START_PATIENCE:-300}
  drop_the_ready quietly
  while [ -n "$waiting" ]; do
    # Each check takes processor time from the processes that are starting.
    if [[ $waiting == *$'\n'* ]]; then sleep 1; else sleep 0.3; fi
    drop_the_ready aloud
    [ -n "$waiting" ] || break

    size=$(names_in "$waiting" | while read -r name; do wc -c <"$home/logs/$name.log"; done)
    [ "$size" = "$logged" ] || logged=$size last_growth=$SECONDS
    if ((SECONDS - last_growth > patience)); then
      show_log "${waiting%% *}" "is not ready, and has logged nothing for $patience s"
      say "Nothing was stopped. Still starting: $(names_in "$waiting" | paste -sd ' ' -)." \
        "./stampede up waits again, and STAMPEDE_START_PATIENCE says for how many seconds."
      exit 1
    fi
    if ((SECONDS - reported >= 10)); then report "waiting for $(names_in "$waiting" | paste -sd ' ' -)"; fi
  done
}

# drop_the_ready quietly|aloud: takes them out of `waiting`.
drop_the_ready() {
  local name pid rest=
  while read -r name pid _; do
    # A process whose first pid is gone died while starting.
    kill -0 "$pid" 2>/dev/null || give_up "$name"
    if ! ready "$name"; then
      rest+=${rest:+$'\n'}"$name $pid"
    elif [ "$1" = aloud ]; then
      report "$name is ready"
    fi
  done <<<"$waiting"
  waiting=$rest
}

names_in() { cut -d ' ' -f 1 <<<"$1"; }

report() {
  say "$(printf '%5d s' $((SECONDS - began)))  $1"
  reported=$SECONDS
}

# give_up NAME: stops it, or supervisor would start it again for ever.
give_up() {
  local others
  supervisorctl stop "$1" >/dev/null
  show_log "$1" "died while starting"
  others=$(names_in "$waiting" | { grep -vx "$1" || true; } | paste -sd ' ' -)
  say "Stopped $1, and nothing else.${others:+ Still starting: $others.} Fix the cause, and run ./stampede up again."
  exit 1
}

# show_log NAME REASON: its end, without the stack frames.
show_log() {
  local log=$home/logs/$1.log
  say "stampede: $1 $2. The end of its log:"
  tail -n 500 "$log" | awk 'NF && !/^\t(at |\.\.\. )/ { print "  | " substr($0, 1, 400) }' | tail -n 12 >&2
  say "The whole log is $log."
}
