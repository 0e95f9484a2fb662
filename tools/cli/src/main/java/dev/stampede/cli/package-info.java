/** Commands that exercise and check the shop from outside. */
@NullMarked
package dev.stampede.cli;

import org.jspecify.annotations.NullMarked;
