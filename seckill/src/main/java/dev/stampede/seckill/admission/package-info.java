/** Who may buy: invitations, and the age of an account. */
@NullMarked
package dev.stampede.seckill.admission;

import org.jspecify.annotations.NullMarked;
