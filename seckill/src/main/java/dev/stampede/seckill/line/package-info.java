/** The line: a drawn order for those who come before the start, and a waitlist for the rest. Joining is a purchase. */
@NullMarked
package dev.stampede.seckill.line;

import org.jspecify.annotations.NullMarked;
