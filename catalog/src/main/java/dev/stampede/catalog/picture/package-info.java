/** Uploaded pictures. They are kept in MySQL, so every instance has the same. */
@NullMarked
package dev.stampede.catalog.picture;

import org.jspecify.annotations.NullMarked;
