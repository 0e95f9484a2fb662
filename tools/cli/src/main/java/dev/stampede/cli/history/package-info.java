/** What a soak leaves to be checked: what the buyers were told, and the shop's records. */
@NullMarked
package dev.stampede.cli.soak.history;

import org.jspecify.annotations.NullMarked;
