/** A simulation of the buyer's phone: a page for people, and two routes for programs. */
@NullMarked
package dev.stampede.sandbox.phone;

import org.jspecify.annotations.NullMarked;
