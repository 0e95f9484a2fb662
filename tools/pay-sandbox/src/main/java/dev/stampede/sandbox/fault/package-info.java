/** Switches that make the sandbox fail as a real provider does. */
@NullMarked
package dev.stampede.sandbox.fault;

import org.jspecify.annotations.NullMarked;
