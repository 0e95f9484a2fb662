/**
 * What the services agree on. An interface whose name ends in {@code Api} lists internal routes: a controller of one
 * service implements it, and the others call it. No request returns to a service that it has passed through.
 */
@NullMarked
package dev.stampede.contracts;

import org.jspecify.annotations.NullMarked;
