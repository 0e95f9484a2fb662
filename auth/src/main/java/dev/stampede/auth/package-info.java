/** The auth service: accounts, and the tokens that the other services trust. */
@NullMarked
package dev.stampede.auth;

import org.jspecify.annotations.NullMarked;
