/** Throwaway shops, for the drills and the benchmark. */
@NullMarked
package dev.stampede.cli.throwaway;

import org.jspecify.annotations.NullMarked;
