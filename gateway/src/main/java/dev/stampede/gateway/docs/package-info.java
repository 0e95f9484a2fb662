/** The API's description, and the page to try it. */
@NullMarked
package dev.stampede.gateway.docs;

import org.jspecify.annotations.NullMarked;
