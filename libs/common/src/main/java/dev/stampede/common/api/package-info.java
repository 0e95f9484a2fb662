/** The conventions of the HTTP API: ids, JSON, and what counts as bad input. */
@NullMarked
package dev.stampede.common.api;

import org.jspecify.annotations.NullMarked;
