# shellcheck shell=bash
# For the tests that are written in bash. A check is a function, and fails at its first command that does.

scratch=$(mktemp -d)

# says TEXT COMMAND...: the command succeeds and prints the text.
says() {
  "${@:2}" 2>&1 | tee "$scratch/said"
  grep -qF -- "$1" "$scratch/said"
}

# refuses TEXT COMMAND...: the command fails and prints the text.
refuses() {
  if "${@:2}" 2>&1 | tee "$scratch/said"; then return 1; fi
  grep -qF -- "$1" "$scratch/said"
}

# run_checks FUNCTION...
run_checks() {
  local check began result passed=0 failed=0
  for check in "$@"; do
    began=$SECONDS
    # Not inside the "if": there bash would ignore -e, and only a check's last line would count.
    (set -ex && "$check") >"$scratch/output" 2>&1
    result=$?
    if [ $result = 0 ]; then
      passed=$((passed + 1)) && echo "ok      ${check//_/ } ($((SECONDS - began)) s)"
    else
      failed=$((failed + 1)) && echo "FAILED  ${check//_/ }" && tail -n 40 "$scratch/output"
    fi
  done
  echo "$passed passed, $failed failed"
  [ $failed = 0 ]
}
