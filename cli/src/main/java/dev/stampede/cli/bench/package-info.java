/** The benchmark: a throwaway shop and two references, measured with wrk in one run. */
@NullMarked
package dev.stampede.cli.bench;

import org.jspecify.annotations.NullMarked;
