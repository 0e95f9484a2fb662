/** The accounts that nobody registers: the admin, the demo's logins and test buyers. */
@NullMarked
package dev.stampede.auth.setup;

import org.jspecify.annotations.NullMarked;
