# shellcheck shell=bash
# What this process may use, for the scripts that start Java, MySQL and Redis.
# Sets `cores` and `memory`. All sizes are in MiB.

# Only the test of this file points it elsewhere.
system_root=${system_root:-}

refuse_setting() {
  echo "stampede: $1 must be $2, not '${!1}'." >&2
  return 1
}

# count_in VARIABLE MAXIMUM: prints the whole number that the variable holds.
count_in() {
  if [[ ${!1} =~ ^\ *([1-9][0-9]{0,3})\ *$ ]] && ((BASH_REMATCH[1] <= $2)); then
    echo "${BASH_REMATCH[1]}"
  else
    refuse_setting "$1" "a number from 1 to $2"
  fi
}

# size_in VARIABLE: prints the size that the variable holds, such as 512m, 2g or 2 GB.
size_in() {
  if [[ ${!1} =~ ^\ *([1-9][0-9]{0,6})\ *([mMgG])(i?[bB])?\ *$ ]]; then
    case ${BASH_REMATCH[2]} in
      m | M) echo "${BASH_REMATCH[1]}" ;;
      g | G) echo $((BASH_REMATCH[1] * 1024)) ;;
    esac
  else
    refuse_setting "$1" "a size such as 512m or 2g"
  fi
}

smallest() { printf '%s\n' "$@" | sort -n | sed -n 1p; }

largest() { printf '%s\n' "$@" | sort -n | sed -n '$p'; }

# share_of_memory DIVISOR LEAST MOST. A process under a tight limit gets half of its memory, even if that is below LEAST.
# So does one that has its memory to itself. The chart says that of its pods, whose limit no other process shares.
share_of_memory() {
  if has_own_memory; then echo $((memory / 2)); else smallest "$(largest $((memory / $1)) "$2")" "$3" $((memory / 2)); fi
}

has_own_memory() { [ "${STAMPEDE_OWN_MEMORY:-}" = true ]; }

# control_groups CONTROLLER: the folder of this process's control group, and of each one above it.
# That is where Linux keeps the limits of a container. In version 2 the controller has no name.
control_groups() {
  local controllers path
  [ -e "$system_root/proc/self/cgroup" ] || return 0
  while IFS=: read -r _ controllers path; do
    [[ ,$controllers, == *,"$1",* ]] || continue
    while [[ $path == /* ]]; do
      echo "$system_root/sys/fs/cgroup/$1$path"
      path=${path%/*}
    done
    echo "$system_root/sys/fs/cgroup/$1"
  done <"$system_root/proc/self/cgroup"
}

# The machine's cores, and then each limit on them.
core_limits() {
  local group quota period
  OMP_NUM_THREADS=0 OMP_THREAD_LIMIT=0 nproc 2>/dev/null || sysctl -n hw.ncpu
  { control_groups "" && control_groups cpu; } | while read -r group; do
    read -r quota period <<<"$(cat "$group"/{cpu.max,cpu.cfs_quota_us,cpu.cfs_period_us} 2>/dev/null | tr '\n' ' ')"
    if [[ $quota == [1-9]* ]]; then echo $(((quota + period - 1) / period)); fi
  done
}

# The machine's memory in bytes, and then each limit on it.
memory_limits() {
  local group
  if [ -e "$system_root/proc/meminfo" ]; then
    echo $(($(sed -n 's/^MemTotal: *\([0-9]*\) kB/\1/p' "$system_root/proc/meminfo") * 1024))
  else
    sysctl -n hw.memsize
  fi
  { control_groups "" && control_groups memory; } | while read -r group; do
    grep -hsx '[0-9][0-9]*' "$group"/{memory.max,memory.limit_in_bytes} || true
  done
}

# shellcheck disable=SC2046 # one number a line
if [ -n "${STAMPEDE_CORES:-}" ]; then cores=$(count_in STAMPEDE_CORES 1024); else cores=$(smallest $(core_limits)); fi
# shellcheck disable=SC2046
if [ -n "${STAMPEDE_MEMORY:-}" ]; then memory=$(size_in STAMPEDE_MEMORY); else memory=$(($(smallest $(memory_limits)) / 1048576)); fi

mysql_buffer_pool() {
  if [ -n "${STAMPEDE_MYSQL_BUFFER_POOL:-}" ]; then size_in STAMPEDE_MYSQL_BUFFER_POOL; else share_of_memory 64 256 8192; fi
}

redis_max_memory() {
  if [ -n "${STAMPEDE_REDIS_MAXMEMORY:-}" ]; then size_in STAMPEDE_REDIS_MAXMEMORY; else share_of_memory 16 1024 8192; fi
}

# Connections from each service. my.cnf has room for the largest pool in four replicas of each.
mysql_pool() {
  if [ -n "${STAMPEDE_MYSQL_POOL:-}" ]; then count_in STAMPEDE_MYSQL_POOL 50; else smallest "$(largest $((cores * 2)) 12)" 32; fi
}
