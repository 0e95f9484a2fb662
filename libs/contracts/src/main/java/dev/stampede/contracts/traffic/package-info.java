/** What the gateways have answered, for the control room. */
@NullMarked
package dev.stampede.contracts.traffic;

import org.jspecify.annotations.NullMarked;
