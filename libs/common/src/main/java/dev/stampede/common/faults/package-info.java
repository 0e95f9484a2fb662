/** What a service does for the fault buttons of a demo's control room. */
@NullMarked
package dev.stampede.common.faults;

import org.jspecify.annotations.NullMarked;
