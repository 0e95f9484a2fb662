# shellcheck shell=bash
# ./stampede grade and ./stampede course-servers: the throwaway MySQL and Redis of learn/build-your-own.

command_grade() {
  local course='(^| )--(step|mine|topic|init)([ =]|$)' no_servers='(^| )(--init|--help|-h)( |$)'
  [[ $* =~ $course ]] || command_cli grade "$@"
  require_sources
  prepare_home
  install_tools
  exclusively build cli
  if [[ -z ${COURSE_MYSQL:-} && ! $* =~ $no_servers ]]; then
    start_course_servers "$(free_port)" "$(free_port)" "$(od -An -N12 -tx1 /dev/urandom | tr -d ' \n')"
  fi
  COURSE_ROOT=$root MAVEN_OPTS=$(maven_options) "$root/infra/run-jar" "$(jar_of cli)" grade "$@"
}

# With a command, runs it beside the servers, on any free ports. Without, waits, on the ports that an IDE expects.
command_course-servers() {
  install_tools
  if [ $# != 0 ]; then
    start_course_servers "$(free_port)" "$(free_port)" "$(od -An -N12 -tx1 /dev/urandom | tr -d ' \n')"
    MAVEN_OPTS=$(maven_options) "$@"
    return
  fi
  if is_taken 7306 || is_taken 7379; then fail "Port 7306 or 7379 is taken. Are the course's servers running already?"; fi
  start_course_servers 7306 7379 learner
  say "MySQL is on port 7306 and Redis on 7379. Ctrl-C stops them, and deletes their data."
  wait
}

# start_course_servers MYSQL_PORT REDIS_PORT PASSWORD: they end, and their data is deleted, when this script does.
start_course_servers() {
  course_folder=$(mktemp -d) course_pids=()
  trap stop_course_servers EXIT
  MYSQL_TEMPLATES=$cache "$root/infra/mysql/course-server" "$course_folder" "$3" --bind-address=127.0.0.1 --port="$1" >"$course_folder/log" 2>&1 &
  course_pids+=($!)
  printf '%s\n' 'bind 127.0.0.1' "port $2" "requirepass $3" 'save ""' >"$course_folder/redis.conf"
  LC_ALL=C redis-server "$course_folder/redis.conf" >>"$course_folder/log" 2>&1 &
  course_pids+=($!)
  { within 120 grep -q 'mysqld: ready for connections' "$course_folder/log" && is_taken "$2"; } ||
    fail "The course's servers did not start:"$'\n'"$(tail "$course_folder/log")"
  export COURSE_MYSQL=127.0.0.1:$1 COURSE_REDIS=127.0.0.1:$2 COURSE_PASSWORD=$3
}

stop_course_servers() {
  { kill -9 "${course_pids[@]}" && wait "${course_pids[@]}"; } 2>/dev/null || true
  rm -rf "$course_folder"
}

is_taken() { (: <"/dev/tcp/127.0.0.1/$1") 2>/dev/null; }

# Below the ephemeral range, so that no outgoing connection takes it first.
free_port() {
  local port
  port=$((21000 + $(od -An -N2 -tu2 /dev/urandom) % 10000))
  if is_taken "$port"; then free_port; else echo "$port"; fi
}
