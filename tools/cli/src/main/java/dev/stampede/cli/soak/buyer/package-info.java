/** The soak's buyers. */
@NullMarked
package dev.stampede.cli.soak.buyer;

import org.jspecify.annotations.NullMarked;
