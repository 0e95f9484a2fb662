/** What other services ask auth. */
@NullMarked
package dev.stampede.contracts.auth;

import org.jspecify.annotations.NullMarked;
