# shellcheck shell=bash
# STAMPEDE_HOME: one shop's files. It may be a folder that holds other things too.

home=${STAMPEDE_HOME:-$root/.stampede}
[[ $home == /* ]] || home=$PWD/$home
home_folders=(apps cli data logs run secrets)
home_marker=$home/.stampede-home

# The marker says that the shop made these folders, which is what lets wipe_home delete them.
prepare_home() {
  local folder
  if [ ! -e "$home_marker" ]; then
    for folder in "${home_folders[@]}"; do
      [[ ! -e $home/$folder && ! -L $home/$folder ]] ||
        fail "$home/$folder exists, and the shop did not make it. Set STAMPEDE_HOME to another folder."
    done
    { mkdir -p "$home" && touch "$home_marker"; } || fail "Cannot write to $home. Set STAMPEDE_HOME to another folder."
  fi
  for folder in "${home_folders[@]}"; do
    [ -d "$home/$folder" ] || mkdir -m 700 "$home/$folder"
  done
}

wipe_home() {
  if [ -e "$home_marker" ]; then
    (cd "$home" && rm -rf "${home_folders[@]}" "$home_marker")
    say "The shop is down, and its data, keys and logs are deleted."
  else
    say "There is no shop in $home, so nothing was deleted."
  fi
}
