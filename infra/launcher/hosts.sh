# shellcheck shell=bash
# ./stampede hosts: runs a command while the shop's processes are spread over several hosts, made of network namespaces.
#   hosts 1 and 2   one instance of each service, and three Redis nodes
#   host 3          three Redis nodes
#   host 4          MySQL, the sandbox, nginx in front of the two gateways, and the command
# All of it is inside namespaces of its own, so the machine's network stays as it is.

on_hosts() { [ -n "${HOSTS_NETWORK:-}" ]; }

command_hosts() {
  [ $# != 0 ] || misuse "hosts needs a command, such as drill soak, or shell."
  { type -P unshare && type -P ip; } >/dev/null || fail "hosts needs Linux, with unshare and ip."
  [[ ${STAMPEDE_HOST_DELAY_MICROS:-500} =~ ^(0|[1-9][0-9]{0,5})$ ]] || fail "STAMPEDE_HOST_DELAY_MICROS must be a number from 0 to 999999."
  # Install and build first, because the namespaces have no way to the internet.
  prepare_home
  install_tools
  find_tool nginx
  exclusively build "${services[@]}" cli
  # Not the home of your own shop, whose data and keys these hosts must not take.
  export STAMPEDE_HOME=${STAMPEDE_HOME:-$home/hosts}
  local as_root=()
  [ "$(id -u)" = 0 ] || as_root=(--user --map-root-user)
  HOSTS_NETWORK=10.77.0 exec unshare ${as_root[@]+"${as_root[@]}"} --net --mount --pid --fork --mount-proc --kill-child "$root/stampede" inside-hosts "$@"
}

command_inside_hosts() {
  local host on_host
  on_hosts || misuse "There is no command called 'inside-hosts'."
  mount -t tmpfs tmpfs /run
  "$root/infra/run-jar" "$(jar_of cli)" switch --delay-micros "${STAMPEDE_HOST_DELAY_MICROS:-500}" &
  within 60 has_interface tun4 || fail "The network between the hosts did not start."
  for host in 1 2 3 4; do
    on_host=(ip)
    if [ $host != 4 ]; then
      ip netns add host$host
      ip link set tun$host netns host$host
      on_host=(ip -netns "host$host")
    fi
    "${on_host[@]}" link set lo up
    "${on_host[@]}" address add "$HOSTS_NETWORK.$host/24" dev tun$host
    "${on_host[@]}" link set tun$host mtu 9000 txqueuelen 10000 up
  done
  # Every process of the namespaces ends with this one.
  if [ "$1" = shell ]; then bash "${@:2}"; else "$root/stampede" "$@"; fi
}

has_interface() { ip link show "$1" >/dev/null 2>&1; }

host_number_of() {
  if is_demo_only "${1%-*}"; then echo 4 && return; fi
  case $1 in
    redis-*) echo $(((${1##*-} - 1) % 3 + 1)) ;;
    crowd-*) echo 4 ;;
    *-[1-4]) echo $(((${1##*-} - 1) % 2 + 1)) ;;
    *) echo 4 ;;
  esac
}

# The address at which a process listens for the shop's other processes.
address_of() { if on_hosts; then echo "$HOSTS_NETWORK.$(host_number_of "$1")"; else echo 127.0.0.1; fi; }

# What stands before a process's command to put it on its host.
host_prefix_of() { if on_hosts && [ "$(host_number_of "$1")" != 4 ]; then echo "ip netns exec host$(host_number_of "$1") "; fi; }

proxy_script() {
  cp "$root"/infra/nginx/{purchase-key,shop}.conf "$home/run"
  cat >"$home/run/nginx.conf" <<CONFIG
daemon off;
user root;
pid run/nginx.pid;
error_log stderr;
worker_rlimit_nofile 20000;
events { worker_connections 16384; }
http {
  access_log off;
  $(printf '%s_temp_path run/nginx; ' client_body proxy fastcgi uwsgi scgi)
  upstream gateways { $(urls_of any gateway | sed 's|http://\(.*\)|server \1 fail_timeout=5s; server \1 backup max_fails=0;|') keepalive 256; keepalive_requests 1000000; }
  include purchase-key.conf;
  server { listen 127.0.0.1:$(port_of gateway) backlog=4096; include shop.conf; }
}
CONFIG
  exec_line "$(type -P nginx)" -p "$home/" -c run/nginx.conf -e stderr
}
