/** What order tells seckill about tickets: which are stored, and which have ended. */
@NullMarked
package dev.stampede.contracts.report;

import org.jspecify.annotations.NullMarked;
