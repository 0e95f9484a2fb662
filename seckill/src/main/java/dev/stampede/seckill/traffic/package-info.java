/** What the control room shows besides the audit. */
@NullMarked
package dev.stampede.seckill.traffic;

import org.jspecify.annotations.NullMarked;
