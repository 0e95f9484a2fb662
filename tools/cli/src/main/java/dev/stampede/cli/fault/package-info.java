/** The soak's faults: the plan that a seed gives, and how each is injected and healed. */
@NullMarked
package dev.stampede.cli.soak.fault;

import org.jspecify.annotations.NullMarked;
