/** Counting the answers to purchases. */
@NullMarked
package dev.stampede.gateway.traffic;

import org.jspecify.annotations.NullMarked;
