# shellcheck shell=bash
# Whether a backup fits the shop. The services would refuse one that does not, but only after it had replaced the data.

# STAMPEDE_DEMO as it was given to this command. find_shop replaces the variable with the running shop's.
asked_demo=${STAMPEDE_DEMO:-}

# check_backup FILE
check_backup() {
  local facts demo known schema version
  facts=$(facts_of_backup "$1")
  demo=$("${starter}_mode") || fail "This shop has not stored whether it is a demo. Start it once with this version first."
  case $(mode_in <<<"$facts"),$demo in
    demo,false) fail "$1 is a demo's backup, and this is a real shop. Nothing was changed. Restore it into a demo." ;;
    real,true)
      fail "$1 is a real shop's backup, and this is a demo. Nothing was changed." \
        "Start a new shop with STAMPEDE_DEMO=false, and restore it there."
      ;;
    either,*)
      [ "$asked_demo" = "$demo" ] || fail "$1 is from a shop that ran as a real one, and then as a demo. Nothing was changed." \
        "To restore it into this shop, run the restore with STAMPEDE_DEMO=$demo."
      [ "$demo" = true ] || "${starter}_has_admin_password" ||
        fail "The admin in $1 has the demo's password. Nothing was changed. Start this shop with STAMPEDE_ADMIN_PASSWORD first."
      ;;
  esac

  known=$("${starter}_migrations")
  while read -r schema version; do
    [[ $known == *"/$schema.jar:db/migration/V${version}__"* ]] ||
      fail "$1 is from a newer version of Stampede: this one has no migration $version of $schema. Nothing was changed."
  done < <(sed -n 's/^migration //p' <<<"$facts")
}

# Prints "stored 1" or "stored 0" for the mode, "login NAME" for each built-in login from the oldest on, and
# "migration SERVICE VERSION". A quote in anybody's text is escaped in the dump, so text cannot pass for a row.
facts_of_backup() {
  gzip -dc <"$1" | LC_ALL=C awk -F '`' -v q="'" '
    function each(row, label,    text, fields) {
      for (text = $0; match(text, row); text = substr(text, RSTART + RLENGTH)) {
        split(substr(text, RSTART, RLENGTH), fields, q)
        print label, fields[2]
      }
    }
    /^USE / { service = substr($2, length("stampede_") + 1); sub(/_/, "-", service) }
    !/^INSERT INTO / { next }
    $2 == "shop_mode" { print "stored", (/,1\)/ ? 1 : 0) }
    $2 == "accounts" { each("[(][0-9]+," q "(admin|alice|bob)" q "," q "[a-z]+" q "," q "[^" q "]*" q ",[01],1[,)]", "login") }
    $2 == "flyway_schema_history" { each("[(][0-9]+," q "[0-9]+" q ",", "migration " service) }'
}

# Reads those facts, and prints demo, real or either. With no stored mode the order of the logins decides, as in auth's
# ShopHistory. That class needs the data in MySQL, and a backup must be judged before it is loaded.
mode_in() {
  local facts
  facts=$(cat)
  case $facts in
    *"stored 1"*) echo demo ;;
    *"stored 0"*) echo real ;;
    *)
      case $(sed -n 's/^login //p' <<<"$facts" | paste -sd ' ' -) in
        alice* | bob*) echo demo ;;
        admin) echo real ;;
        *) echo either ;;
      esac
      ;;
  esac
}

# A jar is a zip file, which has the names of its entries as plain text.
migration_name='db/migration/V[0-9]*__'

launcher_mode() { cat "$mode_file" 2>/dev/null; }
launcher_has_admin_password() { launcher_has STAMPEDE_ADMIN_PASSWORD; }
launcher_migrations() {
  local service
  for service in "${with_mysql[@]}"; do
    LC_ALL=C grep -aoH "$migration_name" "$home/apps/$service/$service.jar"
  done
}

compose_mode() { file_in auth /mode/stampede.demo 2>/dev/null; }
compose_has_admin_password() {
  [[ $(docker inspect --format '{{json .Config.Env}}' "$(container_of auth)") == *\"STAMPEDE_ADMIN_PASSWORD=[!\"]* ]]
}
compose_migrations() {
  local service
  for service in "${with_mysql[@]}"; do
    file_in auth "/apps/$service/$service.jar" | LC_ALL=C grep -ao "$migration_name" | sed "s|^|/$service.jar:|"
  done
}
