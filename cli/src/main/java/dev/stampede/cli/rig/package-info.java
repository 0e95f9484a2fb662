/** Throwaway shops, for the drills and the benchmark. */
@NullMarked
package dev.stampede.cli.rig;

import org.jspecify.annotations.NullMarked;
