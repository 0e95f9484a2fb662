/** How busy the shop's processes are, so that a load test can name the busiest. */
@NullMarked
package dev.stampede.common.usage;

import org.jspecify.annotations.NullMarked;
