/** How one service reaches another, and what it does when an instance fails. */
@NullMarked
package dev.stampede.common.calls;

import org.jspecify.annotations.NullMarked;
