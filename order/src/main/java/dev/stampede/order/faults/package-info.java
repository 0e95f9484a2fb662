/** What order does for the fault buttons of a demo's control room. */
@NullMarked
package dev.stampede.order.faults;

import org.jspecify.annotations.NullMarked;
