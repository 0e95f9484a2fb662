/** Files that an admin sends. */
@NullMarked
package dev.stampede.catalog.upload;

import org.jspecify.annotations.NullMarked;
