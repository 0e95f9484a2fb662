/** Signing in and staying signed in. */
@NullMarked
package dev.stampede.auth.token;

import org.jspecify.annotations.NullMarked;
