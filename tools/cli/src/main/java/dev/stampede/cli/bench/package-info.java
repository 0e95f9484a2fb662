/** The benchmark: a throwaway shop and two references, measured in one run. */
@NullMarked
package dev.stampede.cli.bench;

import org.jspecify.annotations.NullMarked;
