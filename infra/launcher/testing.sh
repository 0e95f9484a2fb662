# shellcheck shell=bash
# ./stampede test: the quick tests, the rest, or one named part.

# test_quickly [MAVEN ARGUMENT]...: every module's tests, and of the whole shop's only those tagged quick.
test_quickly() {
  local built sources
  read -ra built <<<"$(shared_modules | paste -sd ' ' -) ${services[*]} cli labs"
  sources=$(checksums_of "${built[@]}")
  verify -Pquick "$@"
  # An edit during the tests is not in the jars, and Maven's arguments may have left some of them out.
  if [[ $sources == "$(checksums_of "${built[@]}")" && " $*" != *' -'[!P]* ]]; then note_as_built "${built[@]}"; fi
}

# All that test_quickly leaves out.
test_the_rest() {
  # The launcher's test comes first, because it leaves the class archives, with which the services start in half the time.
  # It often leaves a core idle, which the linters and the downloads can use.
  side_by_side lint_and_download infra/launcher/test
  find_whole_shop_tools
  find_kubernetes_tools
  STAMPEDE_ARCHIVES=$archives maven package --also-make --projects :e2e \
    '-Dtest=dev/stampede/e2e/**/*Test' -DexcludedGroups=quick -Dsurefire.failIfNoSpecifiedTests=false
  ./stampede drill sentinel-lag --tries 3
}

# test_with_maven MAVEN ARGUMENT...
test_with_maven() {
  lint_and_download
  verify -Plint "$@"
}

# Without "clean", classes that `up` has compiled would pass as up to date and never meet Error Prone.
# Three modules at a time fill two cores, because tests spend much of their time waiting.
verify() { STAMPEDE_ARCHIVES=$archives maven --threads 3 clean verify "$@"; }

lint_scripts_and_pages() {
  find_tool actionlint
  grep -rlE '^#!.*[/ ](ba)?sh$' stampede .ci learn/exercises learn/build-your-own/test infra | xargs shellcheck --external-sources --check-sourced
  actionlint .github/workflows/*.yml
  infra/test-services
  infra/test-scripts
  (cd web && npm ci --silent && npm run --silent check)
}

lint_and_download() {
  lint_scripts_and_pages
  find_whole_shop_tools
  find_kubernetes_tools
}

# test_by_name MODULE|CLASS|CLASS#METHOD [MAVEN ARGUMENT]...
test_by_name() {
  local name=${1%/} class files modules tests phase=test forks=2
  class=${name%%#*} && class=${class%.java} && class=${class##*[./]}
  if [ -d "$(folder_of "$name")/src/test/java" ]; then
    files=$(find "$(folder_of "$name")/src/test/java" -name '*Test.java')
  else
    files=$(find -- */src/test/java */*/src/test/java learn/exercises/checks -iname "$class.java" |
      sed 's|^learn/exercises/checks/\([a-z]*\)|\1/src/test/java|')
  fi
  [ -n "$files" ] || misuse "There is no module or test class called '${name%%#*}'."
  modules=$(awk -F /src/test/java/ '{ print $1 }' <<<"$files" | sort -u | paste -sd , -)
  [[ $name == *#* ]] || name=$name#
  tests=$(sed 's|.*/src/test/java/||; s|\.java$||' <<<"$files" | while read -r class; do echo "$class#${name#*#}"; done |
    sed 's/#$//' | paste -sd , -)
  # Two JVMs share the classes out, except in e2e: its tests share one shop, which runs from the jars.
  if [[ $modules == *e2e* ]]; then phase=package forks=1 && find_whole_shop_tools; fi
  if [[ $files == *HelmTest* ]]; then find_kubernetes_tools; fi
  # Maven is about to change the jars, so the next `up` must build them again.
  if [[ $phase = package || $# != 1 ]]; then rm -f -- {*,*/*}/target/sources.cksum; fi

  local module
  for module in ${modules//,/ }; do rm -rf "$module"/target/{surefire-reports,servers-*}; done
  # Containers take longer to start than the servers that the launcher has installed.
  STAMPEDE_ARCHIVES=$archives maven $phase --also-make --projects "$modules" "-Dtest=$tests" \
    -Dsurefire.failIfNoSpecifiedTests=false -DforkCount=$forks -Dstampede.local-servers=true "${@:2}"
  for module in ${modules//,/ }; do
    if grep -qs '<testcase' "$module"/target/surefire-reports/*.xml; then return; fi
  done
  fail "No test is called '$1'."
}

find_whole_shop_tools() {
  find_chromium
  find_tool prometheus
  find_tool k6
  find_tool nginx
}

# They are large, and only HelmTest needs them.
find_kubernetes_tools() {
  find_tool helm kubernetes-helm
  find_tool kubectl kubernetes-client
  find_tool kube-apiserver kubernetes-server
  find_tool etcd
  find_tool valkey-server
}
