/** What is the same for everybody is read once, for all who wait for it. */
@NullMarked
package dev.stampede.gateway.reads;

import org.jspecify.annotations.NullMarked;
