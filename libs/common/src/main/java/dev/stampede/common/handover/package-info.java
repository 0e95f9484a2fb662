/** What seckill and order say to each other: tickets one way, what became of them the other. */
@NullMarked
package dev.stampede.common.handover;

import org.jspecify.annotations.NullMarked;
