# shellcheck shell=bash disable=SC2034 # other files read the variables
# Reads services.txt. Sets `services` to all the names, and `with_mysql` and `with_redis` to those that use that server.

infra_folder=${BASH_SOURCE[0]%/*}
[[ $infra_folder == /* ]] || infra_folder=$PWD/$infra_folder

# service_field NAME COLUMN: prints nothing if NAME is not a service.
service_field() {
  local name port mysql demo_only purchase_path heap redis
  while read -r name port mysql demo_only purchase_path heap redis; do
    if [ "$name" = "$1" ]; then echo "${!2}"; fi
  done <"$infra_folder/services.txt"
}

is_demo_only() { [ "$(service_field "$1" demo_only)" = yes ]; }

schema_of() { echo "stampede_${1//-/_}"; }

# folder_of MODULE: its path in the sources. Only a pom.xml counts, because git leaves target/ behind when a module moves.
folder_of() {
  local folder
  for folder in libs/"$1" tools/"$1" learn/"$1"; do
    if [ -e "$infra_folder/../$folder/pom.xml" ]; then echo "$folder" && return; fi
  done
  echo "$1"
}

main_class_of() {
  (cd "$infra_folder/../$(folder_of "$1")/src/main/java" && echo dev/stampede/*/*Application.java) | sed 's/\.java$//; y|/|.|'
}

read_services() {
  local name mysql redis
  services=() with_mysql=() with_redis=()
  while read -r name _ mysql _ _ _ redis; do
    [[ $name == [a-z]* ]] || continue
    services+=("$name")
    [ "$mysql" = no ] || with_mysql+=("$name")
    [ "$redis" = no ] || with_redis+=("$name")
  done <"$infra_folder/services.txt"
}
read_services
