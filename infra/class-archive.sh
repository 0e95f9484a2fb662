# shellcheck shell=bash
# Names a service's class archive: its libraries' classes, already parsed and checked, which Java maps into memory.
#
# A service that has no archive lists the classes that it loads, and make-archives later turns that list into one.
# STAMPEDE_ARCHIVES and STAMPEDE_CLASS_LISTS are the two folders. Under compose a service can write only to the second,
# so it cannot change the code of another.

# Java uses an archive only with the options that it was made with.
archive_options=(-XX:+UseCompactObjectHeaders --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow)

# find_archive FOLDER/NAME: for an unpacked jar, sets `libraries`, `archive`, and `class_lists`, the start of its lists' names.
find_archive() {
  local library key
  libraries=
  while read -r library; do libraries+=${libraries:+:}${1%/*}/$library; done <"$1.libraries"
  key=${1##*/}-$({ java -fullversion 2>&1 && echo "${archive_options[*]}" && cat "$1.libraries"; } | cksum | cut -d ' ' -f 1)
  archive=${STAMPEDE_ARCHIVES:-}/$key.jsa
  class_lists=${STAMPEDE_CLASS_LISTS:-}/$key
}
