/** Finds products by their words, with a Lucene index that each instance builds from MySQL. */
@NullMarked
package dev.stampede.catalog.search;

import org.jspecify.annotations.NullMarked;
