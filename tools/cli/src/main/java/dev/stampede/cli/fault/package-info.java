/** What goes wrong in a drill: the faults, the plan that says when, and how each is injected and healed. */
@NullMarked
package dev.stampede.cli.fault;

import org.jspecify.annotations.NullMarked;
