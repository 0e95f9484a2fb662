# shellcheck shell=bash
# What only the tests need.

# find_tool NAME [PACKAGE]: conda-forge lacks some for other systems than x86-64 Linux. There, put your own on the PATH.
find_tool() {
  PATH=$PATH:$cache/$1/bin
  # With a lock of its own, so that the download holds up no build.
  type -P "$1" >/dev/null || (lock=$cache/$1.lock && exclusively conda_create "$cache/$1" "${2:-$1}")
}

# Sets CHROMIUM, unless the user has. If it stays empty, the tests use Playwright's download.
find_chromium() {
  [ -n "${CHROMIUM:-}" ] || CHROMIUM=$(chromium_on_path)
  # Debian only: Ubuntu's package of that name is a snap, which does not run in a container.
  if [ -z "$CHROMIUM" ] && [ "$(id -u)" = 0 ] && grep -qsx ID=debian /etc/os-release; then
    say "Installing Debian's chromium for the browser tests."
    (apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends chromium) \
      >"$cache/chromium.log" 2>&1 || say "That failed, as $cache/chromium.log shows. Trying Playwright's download."
    CHROMIUM=$(chromium_on_path)
  fi
  export CHROMIUM
}

chromium_on_path() { type -P chromium chromium-browser google-chrome | sed -n 1p || true; }
