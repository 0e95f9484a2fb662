/** Daily active buyers. */
@NullMarked
package dev.stampede.catalog.activity;

import org.jspecify.annotations.NullMarked;
