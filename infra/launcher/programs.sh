# shellcheck shell=bash
# What each process runs, written out as a script in the home's run/ folder, and supervisor's list of them.
# Everything runs in the home, so its path, whatever characters it has, needs no quoting here.

profile=

supervisor_config() {
  local name java_scripts
  java_scripts=("$root"/infra/{run-jar,services.txt,machine.sh,java-options.sh,class-archive.sh})
  [ -s "$home/run/password" ] || openssl rand -hex 24 >"$home/run/password"
  cat <<CONFIG
[supervisord]
pidfile = run/supervisor.pid
logfile = logs/supervisor.log

; A port with a password, because the path of a Unix socket may have only about 100 characters.
[inet_http_server]
port = 127.0.0.1:$(port_of supervisor)
username = stampede
password = $(<"$home/run/password")

[supervisorctl]
serverurl = http://127.0.0.1:$(port_of supervisor)
username = stampede
password = $(<"$home/run/password")

[rpcinterface:supervisor]
supervisor.rpcinterface_factory = supervisor.rpcinterface:make_main_rpcinterface
CONFIG
  # The number is the order of starting. A supervisor that is sent a signal stops them the other way round.
  for name in ${servers[@]+"${servers[@]}"}; do
    case $name in
      mysql) mysql_script | program mysql 1 "$root"/infra/mysql/* ;;
      *) redis_script "$name" | program "$name" 1 "$root"/infra/redis/* "$home"/secrets/redis/*.acl ;;
    esac
  done
  for name in ${instances[@]+"${instances[@]}"}; do
    case $name in
      crowd-*) crowd_script | program "$name" 2 "${java_scripts[@]}" "$home/apps/crowd/cli.jar" ;;
      zipkin) exec_line "$root/infra/run-zipkin" apps/zipkin.jar "$(address_of zipkin)" "$(port_of zipkin)" | program zipkin 1 ;;
      proxy) proxy_script | program proxy 4 ;;
      gateway-*) service_script "$name" | program "$name" 3 "${java_scripts[@]}" ;;
      *) service_script "$name" | program "$name" 2 "${java_scripts[@]}" ;;
    esac
  done
}

# program NAME PRIORITY FILE...: saves the script on standard input and prints its section of the config.
# Supervisor restarts a program whose section has changed, so REVISION covers the script and the files it relies on.
program() {
  {
    printf 'PATH=%q:%s\n' "$tools/bin" "\$PATH"
    echo "while [ -e run/$1.held ]; do sleep 0.1; done # A drill keeps a killed process down this way."
    cat
  } >"$home/run/$1.sh"
  cat <<CONFIG

[program:$1]
command = $(host_prefix_of "$1")bash run/$1.sh
environment = REVISION="$(cat "$home/run/$1.sh" "${@:3}" | cksum)"
priority = $2
autostart = false
autorestart = true
startsecs = 0
stopwaitsecs = 40
redirect_stderr = true
stdout_logfile = logs/$1.log
stdout_logfile_backups = 1
CONFIG
}

mysql_script() {
  settings_in machine mysql
  printf 'export MYSQL_TEMPLATES=%q\n' "$cache"
  exec_line "$root/infra/mysql/server" data/mysql secrets/mysql --bind-address="$(address_of mysql)" --port="$(port_of mysql)"
}

service_script() {
  local service=${1%-*}
  # Settings may hold passwords, so they travel in the environment, which other users cannot read.
  settings_in machine services "$service"
  printf 'export STAMPEDE_ARCHIVES=%q\n' "$archives"
  [ "${STAMPEDE_MAKE_ARCHIVES:-true}" = false ] || printf 'export STAMPEDE_CLASS_LISTS=%q\n' "$archives"
  # shellcheck disable=SC2046 # one argument a line, none with a space
  exec_line "$root/infra/run-jar" "apps/$service/$service.jar" "--stampede.secrets=secrets/$service" $(spring_arguments "$1")
}

# The load tool that it runs signs in as the admin, and shares its buyers with ./stampede load.
crowd_script() {
  settings_in cli
  echo "export STAMPEDE_HOME=cli"
  exec_line "$root/infra/run-jar" apps/crowd/cli.jar crowd-server --address="$(address_of crowd-1)" --port="$(port_of crowd)" --secrets=secrets/crowd --url="$(shop_url)" \
    "$(part gateway)" "$(part seckill)" "$(part order)" "$(part pay-sandbox)" "$(part redis)"
}

# part NAME: tells the crowd process where the instances are that a fault button can break.
part() {
  local name addresses=
  for name in "${instances[@]}" $(redis_nodes); do
    if is_called "$1" "$name"; then addresses+=${addresses:+,}$(url_host_of "$name"):$(port_of "$name"); fi
  done
  echo "--part=$1=$addresses"
}

spring_arguments() {
  local service caller=${1%-*}
  echo "--server.port=$(port_of "$1")"
  echo "--stampede.demo=${STAMPEDE_DEMO:-}"
  if on_hosts; then echo "--server.address=$(address_of "$1")" && echo "--stampede.mysql.host=$(address_of mysql)"; fi
  if is_called gateway "$1"; then
    on_hosts || echo "--server.address=$STAMPEDE_BIND"
    if on_hosts; then echo "--management.server.address=$(address_of "$1")" && echo "--stampede.trusted-proxies=$(address_of proxy)"; fi
    echo "--management.server.port=$(health_port_of "$1")"
    if has_sources; then echo "--stampede.web-folder=apps/web"; fi
    if has_crowd; then echo "--stampede.services.crowd=$(urls_of gateway crowd)"; fi
  fi
  # Nothing would start a service again that has halted in an IDE.
  if has_crowd && [ -z "$profile" ]; then echo "--stampede.fault-buttons=true"; fi
  if is_called order "$1"; then echo "--stampede.gateway-url=$(shop_url pay-sandbox)"; fi
  echo "--stampede.mysql.port=$(link_port "$caller" mysql)"
  if has_zipkin; then echo "--stampede.tracing.url=$(zipkin_url)" && echo "--stampede.tracing.viewer=$(zipkin_url)"; fi
  redis_arguments
  for service in "${services[@]}"; do
    [ "$service" = gateway ] || echo "--stampede.services.$service=$(urls_of "$caller" "$service" | paste -sd , -)"
  done
  [ -z "$profile" ] || echo "--spring.profiles.active=$profile"
}

# urls_of CALLER SERVICE
urls_of() {
  local name
  for name in "${instances[@]}"; do
    if is_called "$2" "$name"; then echo "http://$(address_of "$name"):$(link_port "$1" "$name")"; fi
  done
}

exec_line() { echo "exec$(printf ' %q' "$@")"; }
