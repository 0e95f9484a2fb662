/** What two services must agree on. */
@NullMarked
package dev.stampede.common;

import org.jspecify.annotations.NullMarked;
