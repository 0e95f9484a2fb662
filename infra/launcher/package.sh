# shellcheck shell=bash
# The archive that runs without the sources: this launcher, infra/, and the jars with one copy of each library.

has_sources() { [ -e "$root/pom.xml" ]; }

require_sources() { has_sources || fail "This command needs the sources, and $root is a package without them."; }

target_of() { echo "$root/$(folder_of "$1")/target"; }

jar_of() { if has_sources; then echo "$(target_of "$1")/$1.jar"; else echo "$root/jars/$1.jar"; fi; }

write_package() {
  local name module
  name=stampede-$(sed -n 's|^  <version>\(.*\)</version>|\1|p' "$root/pom.xml")
  clean gateway # Its jar holds the pages, and an edit to those does not make it stale.
  build "${services[@]}" cli labs

  cd "$root" || exit
  rm -rf "target/$name"
  mkdir -p "target/$name"
  cp -R stampede infra docs README*.md CHANGELOG.md LICENSE "target/$name"
  find "target/$name" -name '.env*' -delete
  sed '/# To build and test/,$d' infra/environment.yml >"target/$name/infra/environment.yml"
  for module in "${services[@]}" labs; do infra/unpack "$(jar_of "$module")" "target/$name/jars"; done
  # Only a Spring Boot jar can be unpacked, and the cli's is not one.
  cp "$(jar_of cli)" "target/$name/jars"
  tar -czf "target/$name.tar.gz" -C target "$name"
  rm -rf "target/$name"
  echo "$root/target/$name.tar.gz"
}
