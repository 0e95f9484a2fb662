# shellcheck shell=bash
# Chooses a JVM's heap, compilers and collector from services.txt, and the `cores` and `memory` of machine.sh.
# Each function adds to `options`, for the `program` that is to run: a service, cli, labs, crowd-server or ceiling.

# Whether the machine can spare the threads and the memory of Java's own defaults. The purchase path gets them first.
is_roomy() {
  if has_own_memory; then
    ((cores >= 4 && memory >= 2048))
  elif is_on_path || [[ $program == cli || $program == ceiling ]]; then
    ((cores >= 4 && memory >= 5120))
  else
    ((cores >= 8 && memory >= 7168))
  fi
}

# A program that is not a service is neither on the purchase path nor off it.
is_on_path() { [ "$(service_field "$program" purchase_path)" = yes ]; }
is_off_path() { [ "$(service_field "$program" purchase_path)" = no ]; }

choose_heap() {
  # Sizes of ours could clash with the user's own.
  if [[ ${STAMPEDE_JAVA_OPTIONS:-} =~ -Xm[sx]|HeapSize|RAM ]]; then return; fi
  # A heap fills with garbage up to its cap. Few cores have no use for a large one, however much memory there is.
  local memory=$memory most first=48
  has_own_memory || memory=$(smallest "$memory" $((cores * 4096)))
  case $program,$(service_field "$program" heap) in
    cli,* | ceiling,*) most=$(share_of_memory 8 1024 4096) first=256 ;;
    # A heap grows in full collections, which last long when a crowd's open pages fill it.
    *,large) most=$(share_of_memory 16 384 4096) first=512 ;;
    *,small) most=$(share_of_memory 64 128 1024) first=24 ;;
    *) most=$(share_of_memory 32 256 2048) ;;
  esac
  # A heap starts small and grows when it must. On a large machine, fewer collections are worth the memory.
  if is_roomy; then first=$(largest "$first" $((most / 4))); fi
  options+=("-Xmx${most}m" "-Xms$(smallest "$first" "$most")m")
  # All of a young generation is always in use, and on few cores a large one is no faster.
  if is_roomy; then return; fi
  if is_off_path; then options+=(-Xmn8m); elif [ "$program" = gateway ]; then options+=(-Xmn48m); fi
}

choose_collector() {
  # Java refuses to start with two collectors, so the user's own is the only one.
  if [[ ${STAMPEDE_JAVA_OPTIONS:-} =~ \+Use[A-Za-z0-9]+GC( |$) ]]; then return; fi
  if is_roomy; then options+=(-XX:+UseG1GC); else options+=(-XX:+UseSerialGC); fi
}

# On a few cores, an optimising compiler in every service costs more than it saves for the first minutes, and a
# sale is over by then. So only the gateway, which works for each request and not for each batch,
# has all of its code optimised. Seckill and auth optimise only signing, password hashing and JSON. The others
# optimise nothing, so their code need not count its calls first, and is at its full speed for the first winners.
choose_compilers() {
  # Until a method is optimised it runs slowly, counting its calls. "sooner" needs fewer calls.
  local sooner=(-XX:Tier4InvocationThreshold=1000 -XX:Tier4MinInvocationThreshold=200 -XX:Tier4CompileThreshold=3000)
  # Little inlining halves the wait for the same speed.
  local little_inlining=(-XX:MaxInlineLevel=4 -XX:FreqInlineSize=60 -XX:InlineSmallCode=600)
  local only_hot_code=(-XX:-DisplayVMOutput "-XX:CompilerDirectivesFile=$infra/optimise-only-hot-code.json")

  if [ -n "${STAMPEDE_QUICK_START:-}" ]; then
    # The soak drill restarts services under a light load, where the optimising compiler only slows their start.
    options+=(-XX:TieredStopAtLevel=1)
  elif is_roomy; then
    options+=("${sooner[@]}")
  else
    case $program in
      ceiling) ;; # The server that the shop is compared with must be as fast as it can be.
      gateway) options+=("${sooner[@]}" "${little_inlining[@]}") ;;
      seckill) options+=("${sooner[@]}" "${little_inlining[@]}" "${only_hot_code[@]}") ;;
      auth) options+=("${sooner[@]}" "${only_hot_code[@]}") ;;
      *) options+=(-XX:TieredStopAtLevel=1) ;;
    esac
  fi
}

# Where Linux gives huge pages only on request, ask: new memory then costs far fewer page faults.
# They also round each area up to 2 MB, so only the busy programs get them.
choose_pages() {
  if [[ $program =~ ^(gateway|cli|ceiling)$ ]] && grep -qsF '[madvise]' /sys/kernel/mm/transparent_hugepage/enabled; then
    options+=(-XX:+UseTransparentHugePages)
  fi
}

# On a small machine, give freed memory back: that of the heap, and that which the C library keeps for each thread.
choose_thrift() {
  if is_roomy; then return; fi
  export MALLOC_ARENA_MAX=1
  options+=(-XX:-ShrinkHeapInSteps)
  # A tight heap needs more full collections, whose pauses the purchase path cannot afford.
  if is_off_path; then
    options+=(-XX:MinHeapFreeRatio=20 -XX:MaxHeapFreeRatio=30)
  else
    options+=(-XX:MaxHeapFreeRatio=50)
  fi
  [ "$(uname)" != Linux ] || options+=(-XX:TrimNativeHeapInterval=5000)
}
