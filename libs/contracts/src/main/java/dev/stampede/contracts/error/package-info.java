/** The errors of the API. {@link dev.stampede.contracts.error.ErrorCode} lists them all. */
@NullMarked
package dev.stampede.contracts.error;

import org.jspecify.annotations.NullMarked;
