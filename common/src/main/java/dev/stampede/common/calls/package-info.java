/** How one service reaches another, and what it does when it cannot. */
@NullMarked
package dev.stampede.common.calls;

import org.jspecify.annotations.NullMarked;
