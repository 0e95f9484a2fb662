# shellcheck shell=bash
# From a fresh clone to jars: the tools, Maven, and the copies that the shop runs from.

# All of a user's shops and clones share the tools. A changed environment.yml gets a new folder,
# so a running shop keeps the tools that it was started with.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/stampede
tools=$cache/tools-$(cksum <"$root/infra/environment.yml" | cut -d ' ' -f 1)
export PATH=$tools/bin:$PATH JAVA_HOME=$tools/lib/jvm
lock=$cache/lock

# exclusively COMMAND...: two shops that start together must not install or build together.
# The lock is a link to its holder's process id, because macOS has no flock.
exclusively() {
  local holder announced=
  { mkdir -p "$cache" && [ -w "$cache" ]; } || fail "Cannot write to $cache. Set XDG_CACHE_HOME to another folder."
  until ln -s $$ "$lock" 2>/dev/null; do
    holder=$(readlink "$lock") || continue
    kill -0 "$holder" 2>/dev/null || rm -f "$lock"
    [ -n "$announced" ] || say "Waiting for process $holder, which holds $lock."
    announced=yes
    sleep 1
  done
  trap 'rm -f "$lock"' EXIT
  "$@"
  trap - EXIT
  rm -f "$lock"
}

install_tools() { [ -e "$tools/installed" ] || exclusively create_environment; }

create_environment() {
  [ ! -e "$tools/installed" ] || return 0
  say "Installing Java, MySQL, Redis and other tools into $tools (once, about 1 GB)."
  # Not "env create --file", because micromamba, mamba and conda read that file differently.
  # shellcheck disable=SC2046 # one package a line, none with a space
  conda_create "$tools" $(sed -n '/^dependencies:/,$s/^  - //p' "$root/infra/environment.yml")
}

# conda_create FOLDER PACKAGE...
conda_create() {
  local installer log=$cache/install.log
  # An installer that was set up as a shell function is not on the PATH, but leaves its place in a variable.
  installer=$(type -P micromamba mamba "${MAMBA_EXE:-}" conda "${CONDA_EXE:-}" | sed -n 1p) || true
  [ -n "$installer" ] || fail "Java, MySQL and Redis come from conda-forge, and that needs micromamba," \
    "mamba or conda. Install any one of them, or use Docker instead: docker compose up"
  rm -rf "$1"
  "$installer" create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${@:2}" >"$log" 2>&1 ||
    fail "$installer could not install ${*:2}. The end of $log:"$'\n'"$(tail -n 15 "$log")"
  touch "$1/installed"
}

maven() { (cd "$root" && MAVEN_OPTS=$(maven_options) mvn --batch-mode --no-transfer-progress "$@"); }

# conda-forge's JDK ignores the system's certificates, which a proxy that inspects TLS relies on.
maven_options() {
  local store options=
  for store in /etc/ssl/certs/java/cacerts /etc/pki/java/cacerts; do
    if [ -s "$store" ]; then options=-Djavax.net.ssl.trustStore=$store; fi
  done
  echo "$options ${MAVEN_OPTS:-}"
}

# build MODULE...: runs Maven for those whose sources have changed since it last did.
build() {
  has_sources || return 0
  local module stale=() changed=() sums=() i log=$home/logs/build.log
  for module in "$@"; do
    if ! [ -e "$(jar_of "$module")" ] || has_changed "$module"; then stale+=("$module"); fi
  done
  [ ${#stale[@]} != 0 ] || return 0

  say "Building ${stale[*]}. A first build also downloads the libraries; $log shows its progress."
  changed=("${stale[@]}")
  for module in $(shared_modules); do
    if has_changed "$module"; then changed+=("$module"); fi
  done
  # Taken before the build, so that an edit during it counts as a change.
  for module in "${changed[@]}"; do sums+=("$(checksum_of_sources "$module")"); done
  # Without cleaning, a deleted migration or script would live on in the jar.
  clean "${changed[@]}"
  maven --threads 2 package -Dmaven.test.skip=true --also-make --projects "$(IFS=, && echo "${stale[*]/#/:}")" >"$log" 2>&1 ||
    fail "The build failed. From $log:"$'\n'"$(grep -m 10 ERROR "$log" || tail "$log")"
  for i in "${!changed[@]}"; do
    mkdir -p "$(target_of "${changed[i]}")" # Maven leaves out a shared module that none of the others needs.
    echo "${sums[i]}" >"$(target_of "${changed[i]}")/sources.cksum"
  done
}

has_changed() { ! grep -qsx "$(checksum_of_sources "$1")" "$(target_of "$1")/sources.cksum"; }

# The modules in libs/ that go into the jars.
shared_modules() {
  local pom folder
  for pom in "$root"/libs/*/pom.xml; do
    folder=${pom%/pom.xml}
    [[ $folder == */testkit ]] || echo "${folder##*/}"
  done
}

clean() {
  local module
  for module in "$@"; do rm -rf "$(target_of "$module")"; done
}

# note_as_built MODULE...: for those that Maven has just built in some other way.
note_as_built() {
  local module
  for module in "$@"; do checksum_of_sources "$module" >"$(target_of "$module")/sources.cksum"; done
}

checksums_of() {
  local module
  for module in "$@"; do checksum_of_sources "$module"; done
}

# Of a module and the shared ones. The pages do not count, because in a clone the gateway serves them from web/src.
checksum_of_sources() {
  local module sources
  sources=(pom.xml "$(folder_of "$1")"/{pom.xml,src/main})
  for module in $(shared_modules); do sources+=("libs/$module"/{pom.xml,src/main}); done
  # The labs run some of the course's scripts.
  [ "$1" != labs ] || sources+=(learn/build-your-own/{step-5,topics}/src/main/resources)
  (cd "$root" && find "${sources[@]}" -type f -exec cksum {} + | LC_ALL=C sort | cksum)
}

# Services run from unpacked copies: those start faster, and a rebuild does not change the jar of a running service.
build_services() {
  build "${services[@]}" cli
  local service app pid unpacking=()
  for service in "${services[@]}"; do
    app=$home/apps/$service
    if grep -qsxF "$(cksum "$(jar_of "$service")")" "$app/jar.cksum"; then continue; fi
    if [[ $(processes) == *"$service"-1* ]]; then
      select_processes "$service"
      stop_processes "${selected[@]}"
    fi
    replace_app "$service" &
    unpacking+=($!)
  done
  for pid in ${unpacking[@]+"${unpacking[@]}"}; do wait "$pid"; done
  if has_sources; then ln -sfn "$root/web/src" "$home/apps/web"; fi
  # The crowd process runs from the cli's jar, which cannot be unpacked. "mv" leaves a running one its old file.
  app=$home/apps/crowd
  mkdir -p "$app"
  cp "$(jar_of cli)" "$app/cli.jar.new"
  mv "$app/cli.jar.new" "$app/cli.jar"
}

# Each build is unpacked once, however many homes it runs in.
replace_app() {
  local jar sum unpacked app=$home/apps/$1
  unpacked=$(target_of "$1")/unpacked
  jar=$(jar_of "$1")
  sum=$(cksum "$jar")
  rm -rf "$app" "$app.new"
  if has_sources; then
    if ! grep -qsxF "$sum" "$unpacked/jar.cksum"; then
      rm -rf "$unpacked"
      "$root/infra/unpack" "$jar" "$unpacked"
      echo "$sum" >"$unpacked/jar.cksum"
    fi
    cp -Rp "$unpacked" "$app.new" && mv "$app.new" "$app"
  else
    mkdir "$app" && ln -s "$root"/jars/* "$app" && echo "$sum" >"$app/jar.cksum"
  fi
}

# fetch WHAT MAVEN-ARGUMENT...: for the large things that only one command needs.
fetch() {
  require_sources
  say "Fetching $1 from Maven Central, unless it is there already."
  maven "${@:2}" >"$home/logs/build.log" 2>&1 || fail "That failed. From $home/logs/build.log:"$'\n'"$(grep -m 10 ERROR "$home/logs/build.log")"
}

fetch_zipkin() {
  [ ! -e "$home/apps/zipkin.jar" ] || return 0
  fetch Zipkin --non-recursive dependency:copy@zipkin
  mv "$root/target/zipkin.jar" "$home/apps"
}
