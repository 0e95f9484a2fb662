/** The transactional outbox, through which a change in one service reaches another whatever crashes in between. */
@NullMarked
package dev.stampede.chassis.outbox;

import org.jspecify.annotations.NullMarked;
