/** Tells the catalog which accounts were active each day. */
@NullMarked
package dev.stampede.gateway.activity;

import org.jspecify.annotations.NullMarked;
