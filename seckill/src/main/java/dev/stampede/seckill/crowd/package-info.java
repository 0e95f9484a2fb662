/** The control room's "send a crowd", in demo mode. */
@NullMarked
package dev.stampede.seckill.crowd;

import org.jspecify.annotations.NullMarked;
