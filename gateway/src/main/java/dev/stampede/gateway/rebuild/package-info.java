/** Finds out why Redis lacks a sale. */
@NullMarked
package dev.stampede.gateway.rebuild;

import org.jspecify.annotations.NullMarked;
