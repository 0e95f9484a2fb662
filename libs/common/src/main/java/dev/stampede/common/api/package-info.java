/** The conventions of the HTTP API: errors, ids and JSON. */
@NullMarked
package dev.stampede.common.api;

import org.jspecify.annotations.NullMarked;
