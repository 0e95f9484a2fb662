# shellcheck shell=bash
# The settings in .env, the file that docker compose reads too. It is parsed, and never run.

# read_dotenv COMMAND: exports those of the shop's settings that the environment does not have.
read_dotenv() {
  local lines line name value
  case $1 in
    # These start throwaway shops, which must never reach your database or merchant. The variable is compose's own
    # switch, and the commands that they start inherit it.
    test | drill | bench | lab | course-servers | hosts) export COMPOSE_DISABLE_ENV_FILE=true ;;
    help | -h | --help) return ;;
  esac
  [[ -f $root/.env && ! ${COMPOSE_DISABLE_ENV_FILE:-} =~ ^(1|[tT]|true|True|TRUE)$ ]] || return 0
  lines=$(LC_ALL=C awk -f "$root/infra/launcher/dotenv.awk" "$root/.env") || exit
  while IFS= read -r line; do
    name=${line%%=*}
    [[ $name =~ $setting_pattern ]] || continue
    value=$(printf '%b.' "${line#*=}") # The dot keeps a line break at the end.
    value=${value%.}
    [ "$name" != STAMPEDE_HOME ] || value=$(from_root "$value")
    export "$name=$value"
  done <<<"$lines"
}

# A path in .env means the same folder wherever the launcher is run from.
from_root() {
  case $1 in
    '' | /*) echo "$1" ;;
    \~/*) echo "$HOME/${1#*/}" ;;
    *) echo "$root/$1" ;;
  esac
}
