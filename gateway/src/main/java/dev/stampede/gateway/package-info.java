/** The gateway: the only service that the outside can reach. */
@NullMarked
package dev.stampede.gateway;

import org.jspecify.annotations.NullMarked;
