# shellcheck shell=bash
# The archive that runs without the sources: this launcher, infra/, and the jars with one copy of each library.

has_sources() { [ -e "$root/pom.xml" ]; }

require_sources() { has_sources || fail "This command needs the sources, and $root is a package without them."; }

# folder_of MODULE: a service is at the top, and any other module is one level down.
folder_of() {
  local folder
  for folder in libs/"$1" tools/"$1" learn/"$1"; do
    if [ -d "$root/$folder" ]; then echo "$folder" && return; fi
  done
  echo "$1"
}

target_of() { echo "$root/$(folder_of "$1")/target"; }

jar_of() { if has_sources; then echo "$(target_of "$1")/$1.jar"; else echo "$root/jars/$1.jar"; fi; }

write_package() {
  local name module
  name=stampede-$(sed -n 's|^  <version>\(.*\)</version>|\1|p' "$root/pom.xml")
  clean gateway # Its jar must have today's pages.
  build "${services[@]}" cli labs

  cd "$root" || exit
  rm -rf "target/$name"
  mkdir -p "target/$name"
  cp -R stampede infra docs README*.md CHANGELOG.md LICENSE "target/$name"
  find "target/$name" -name '.env*' -delete
  sed '/# To build and test/,$d' infra/environment.yml >"target/$name/infra/environment.yml"
  for module in "${services[@]}" labs; do infra/unpack "$(jar_of "$module")" "target/$name/jars"; done
  # Unpacking takes Spring, which the cli does not have.
  cp "$(jar_of cli)" "target/$name/jars"
  tar -czf "target/$name.tar.gz" -C target "$name"
  rm -rf "target/$name"
  echo "$root/target/$name.tar.gz"
}
