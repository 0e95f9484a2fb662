/** The soak drill: a thousand buyers under overlapping faults, and then a check of every promise. */
@NullMarked
package dev.stampede.cli.soak;

import org.jspecify.annotations.NullMarked;
