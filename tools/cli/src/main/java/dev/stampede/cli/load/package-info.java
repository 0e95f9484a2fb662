/** A crowd of buyers against a new sale, and the check of what came of it. */
@NullMarked
package dev.stampede.cli.load;

import org.jspecify.annotations.NullMarked;
