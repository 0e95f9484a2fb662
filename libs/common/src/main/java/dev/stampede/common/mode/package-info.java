/** Whether the shop is a demo or real. */
@NullMarked
package dev.stampede.common.mode;

import org.jspecify.annotations.NullMarked;
