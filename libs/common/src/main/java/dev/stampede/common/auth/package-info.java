/** Who is calling: a person with an access token, or a service with the shared credential. */
@NullMarked
package dev.stampede.common.auth;

import org.jspecify.annotations.NullMarked;
